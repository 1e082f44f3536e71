//! Creating buffers and textures. A device that is out of memory or lost gives an error.
//!
//! wgpu hands out an invalid object in both cases, and data that moved there would be gone. So
//! everything is created here, before its owner changes anything.

use wgpu::ErrorFilter::{OutOfMemory, Validation};

use super::verdict::{catch, is_browser};
use super::{version, wgpu};
use crate::error::{Error, refuse};

/// Runs `create`, which makes buffers or textures of `size` bytes in all.
pub(crate) fn allocate<T>(
    device: &wgpu::Device,
    label: &str,
    size: u64,
    create: impl FnOnce() -> T,
) -> Result<T, Error> {
    // The inner scope takes the errors of calls that go on to use an invalid object.
    match catch(device, OutOfMemory, || catch(device, Validation, create)) {
        _ if is_lost(device) => lost(label),
        Ok(Ok(made)) => Ok(made),
        Ok(Err(cause)) => refuse!(
            Unsupported(label),
            "wgpu refuses to allocate {size} bytes: {cause}. Request the missing feature or limit."
        ),
        Err(_) => refuse!(
            OutOfMemory(label),
            "the device has no memory for {size} more bytes. Drop some buffers or textures, wait \
             for `Device::poll` to free them, and try again."
        ),
    }
}

/// A buffer of `size` bytes, rounded up to whole words: each of `parts` at its offset, and zeroes
/// elsewhere. wgpu's `create_buffer_init` would panic on an invalid buffer.
#[expect(clippy::cast_possible_truncation, reason = "the parts are in memory")]
pub(crate) fn create_buffer<'a>(
    device: &wgpu::Device,
    label: &str,
    usage: wgpu::BufferUsages,
    size: u64,
    parts: impl IntoIterator<Item = (u64, &'a [u8])>,
) -> Result<wgpu::Buffer, Error> {
    let mut parts = parts.into_iter().peekable();
    let descriptor = wgpu::BufferDescriptor {
        label: Some(label),
        size: size.next_multiple_of(4),
        usage,
        mapped_at_creation: parts.peek().is_some(),
    };
    let buffer = allocate(device, label, size, || device.create_buffer(&descriptor))?;
    if descriptor.mapped_at_creation {
        let Some(mut mapped) = version::mapped_bytes(&buffer) else {
            return lost(label);
        };
        for (offset, bytes) in parts {
            let start = offset as usize;
            mapped
                .slice(start..start + bytes.len())
                .copy_from_slice(bytes);
        }
        drop(mapped);
        buffer.unmap();
    }
    Ok(buffer)
}

/// wgpu has no call that asks this. But a lost device reports no errors, not even for an invalid
/// sampler. A buffer would not do: to drop one, wgpu 31 visits all the others.
fn is_lost(device: &wgpu::Device) -> bool {
    let invalid = wgpu::SamplerDescriptor {
        label: Some("vertex-pull asks whether the device is lost"),
        lod_min_clamp: -1.0,
        ..Default::default()
    };
    !is_browser(device) && catch(device, Validation, || device.create_sampler(&invalid)).is_ok()
}

fn lost<T>(label: &str) -> Result<T, Error> {
    refuse!(
        DeviceLost(label),
        "the device is lost, with all its data. Request a new device, and create everything again."
    );
}
