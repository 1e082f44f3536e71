//! What [`Uniform`](super::uniform::Uniform) and [`Storage`](super::storage::Storage) have in common.

use bytemuck::AnyBitPattern;
use vertex_pull_runtime::Storable;

use super::super::allocation::create_buffer;
use super::super::wgpu;
use super::stored::assigned_bytes;
use crate::error::{Error, refuse};

/// A `wgpu::BufferBinding` that owns a handle to its buffer.
#[derive(Clone, Debug)]
pub(super) struct BoundBuffer {
    buffer: wgpu::Buffer,
    offset: u64,
    /// The bytes that one draw sees.
    pub(super) size: u64,
}

impl BoundBuffer {
    /// A new buffer of `total` bytes, of which `size` are bound. `parts` are bytes and their offsets.
    pub(super) fn new<'a>(
        device: &wgpu::Device,
        label: &str,
        usage: wgpu::BufferUsages,
        (size, total): (u64, u64),
        parts: impl IntoIterator<Item = (u64, &'a [u8])>,
    ) -> Result<Self, Error> {
        let limits = device.limits();
        let (kind, bindable) = match usage {
            wgpu::BufferUsages::UNIFORM => ("uniform", limits.max_uniform_buffer_binding_size),
            _ => ("storage", limits.max_storage_buffer_binding_size),
        };
        if size > bindable || total > limits.max_buffer_size {
            refuse!(
                Unsupported(label),
                "the {kind} buffer would have {total} bytes and bind {size}, but this device \
                 allows buffers of {} bytes and binds {bindable}. Split the data, or request \
                 higher limits.",
                limits.max_buffer_size
            );
        }
        let usage = usage | wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST;
        Ok(Self {
            buffer: create_buffer(device, label, usage, total, parts)?,
            offset: 0,
            size,
        })
    }

    pub(super) fn of(binding: &wgpu::BufferBinding<'_>) -> Self {
        let rest = binding.buffer.size().saturating_sub(binding.offset);
        Self {
            buffer: binding.buffer.clone(),
            offset: binding.offset,
            size: binding.size.map_or(rest, u64::from),
        }
    }

    pub(super) fn binding(&self) -> wgpu::BufferBinding<'_> {
        wgpu::BufferBinding {
            buffer: &self.buffer,
            offset: self.offset,
            size: wgpu::BufferSize::new(self.size),
        }
    }

    /// Writes `bytes` at `offset` from the start of the binding.
    pub(super) fn write(&self, queue: &wgpu::Queue, offset: u64, bytes: &[u8]) {
        write_padded(queue, &self.buffer, self.offset + offset, bytes);
    }

    /// Writes the members of a `T` that `assign` sets. After `len` bytes there is only padding.
    pub(super) fn write_members<T: Storable<Stored: AnyBitPattern>>(
        &self,
        queue: &wgpu::Queue,
        len: u64,
        assign: impl Fn(&mut T),
    ) -> Result<(), Error> {
        let label = core::any::type_name::<T>();
        let Some(runs) = assigned_bytes(assign) else {
            refuse!(
                Buffer(label),
                "`write_members` was given a closure that reads the old value, which only the device \
                 has. Assign with `=`, from your own copy."
            );
        };
        for (start, run) in &runs {
            let end = (start + run.len()) as u64;
            let is_whole = start.is_multiple_of(4) && (end.is_multiple_of(4) || end == len);
            if !is_whole || end > len {
                refuse!(
                    Buffer(label),
                    "the members are bytes {start}..{end} of {len}, and wgpu writes only whole 4-byte \
                     words. Set the other members of those words too, or call `write`."
                );
            }
        }
        for (start, run) in runs {
            self.write(queue, start as u64, &run);
        }
        Ok(())
    }
}

pub(crate) fn first_bytes(buffer: &wgpu::Buffer, size: u64) -> wgpu::BufferBinding<'_> {
    wgpu::BufferBinding {
        size: wgpu::BufferSize::new(size),
        ..buffer.as_entire_buffer_binding()
    }
}

/// `Queue::write_buffer`, with zeroes up to a whole word. It is one write, so that another thread's
/// submit cannot come between its parts.
pub(super) fn write_padded(queue: &wgpu::Queue, buffer: &wgpu::Buffer, offset: u64, bytes: &[u8]) {
    match bytes.len() % 4 {
        0 => queue.write_buffer(buffer, offset, bytes),
        rest => queue.write_buffer(buffer, offset, &[bytes, &[0; 4][rest..]].concat()),
    }
}
