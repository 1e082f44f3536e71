//! What [`Uniform`](super::uniform::Uniform) and [`Storage`](super::storage::Storage) have in common.

use alloc::vec::Vec;

use super::super::allocation::create_buffer;
use super::super::wgpu;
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
}

/// `total` bytes: each of `parts` at its offset, and zeroes between them.
#[expect(clippy::cast_possible_truncation, reason = "the parts are in memory")]
pub(super) fn joined<'a>(total: u64, parts: impl Iterator<Item = (u64, &'a [u8])>) -> Vec<u8> {
    let mut contents = alloc::vec![0; total as usize];
    for (offset, bytes) in parts {
        contents[offset as usize..][..bytes.len()].copy_from_slice(bytes);
    }
    contents
}

/// `Queue::write_buffer`, with zeroes up to a whole word. It is one write, so that another thread's
/// submit cannot come between its parts.
pub(super) fn write_padded(queue: &wgpu::Queue, buffer: &wgpu::Buffer, offset: u64, bytes: &[u8]) {
    match bytes.len() % 4 {
        0 => queue.write_buffer(buffer, offset, bytes),
        rest => queue.write_buffer(buffer, offset, &[bytes, &[0; 4][rest..]].concat()),
    }
}
