//! Copying a buffer's bytes to the CPU, without waiting for them.

use bytemuck::AnyBitPattern;
use vertex_pull_runtime::Storable;

use super::super::allocation::create_buffer;
use super::super::verdict::catch;
use super::super::{version, wgpu};
use super::stored::stored_size;
use crate::error::{Error, refuse};

/// Submits a copy of the first `len` bytes of `binding`, and calls `done` when they have arrived.
/// After an error here, `done` is not called.
pub(super) fn read_back(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    label: &'static str,
    binding: &wgpu::BufferBinding<'_>,
    len: u64,
    done: impl FnOnce(Result<&[u8], Error>) + wgpu::WasmNotSend + 'static,
) -> Result<(), Error> {
    let copy = submit_copy(device, queue, label, binding, len)?;
    copy.clone()
        .map_async(wgpu::MapMode::Read, .., move |mapped| {
            let view = mapped.ok().and_then(|()| version::bytes_to_read(&copy));
            done(view.as_deref().map_or_else(|| lost(label), Ok));
        });
    Ok(())
}

/// [`read_back`] of the value at the start of `binding`.
pub(super) fn read_value<T: Storable<Stored: AnyBitPattern>>(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    binding: &wgpu::BufferBinding<'_>,
    done: impl FnOnce(Result<T, Error>) + wgpu::WasmNotSend + 'static,
) -> Result<(), Error> {
    let (name, len) = (core::any::type_name::<T>(), stored_size::<T>() as u64);
    read_back(device, queue, name, binding, len, |bytes| {
        done(bytes.map(T::read_stored));
    })
}

/// A new buffer that can be mapped, with the bytes and then the rest of their last word.
fn submit_copy(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    label: &str,
    binding: &wgpu::BufferBinding<'_>,
    len: u64,
) -> Result<wgpu::Buffer, Error> {
    let size = binding.size.map_or(0, u64::from);
    if len > size {
        refuse!(
            Buffer(label),
            "{len} bytes were read from a binding of {size} bytes. Wrap a larger part of the buffer."
        );
    }
    let usage = binding.buffer.usage();
    if !usage.contains(wgpu::BufferUsages::COPY_SRC) {
        refuse!(
            Buffer(label),
            "a buffer without the usage `COPY_SRC` was read. Create the buffer with that usage."
        );
    }
    let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
    // An empty buffer cannot be mapped.
    let copy = create_buffer(device, label, usage, len.max(1), [])?;
    let submitted = catch(device, wgpu::ErrorFilter::Validation, || {
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let words = len.next_multiple_of(4);
        encoder.copy_buffer_to_buffer(binding.buffer, binding.offset, &copy, 0, words);
        queue.submit([encoder.finish()]);
    });
    if let Err(cause) = submitted {
        refuse!(
            Buffer(label),
            "wgpu refuses to read the buffer: {cause}. Wrap whole 4-byte words of a buffer that is \
             neither mapped nor destroyed."
        );
    }
    Ok(copy)
}

fn lost<T>(label: &str) -> Result<T, Error> {
    refuse!(
        DeviceLost(label),
        "the device was lost before the buffer was read. Request a new device, and create \
         everything again."
    );
}
