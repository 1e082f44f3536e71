//! Writes and copies of runs of bytes, in a buffer or a texture. In a texture, offsets and sizes
//! must be whole texels.

#![expect(
    clippy::cast_possible_truncation,
    reason = "`PoolLimits` keeps a texture below 4 GiB"
)]

use core::ops::Range;

use super::super::allocation::create_buffer;
use super::super::data::memory::Memory;
use super::super::data::texture::{LINE, TEXEL, rectangles, texel_at, texels, write_texels};
use super::super::wgpu;
use crate::error::Error;

pub(super) fn write(queue: &wgpu::Queue, memory: &Memory, offset: u64, bytes: &[u8]) {
    match memory {
        _ if bytes.is_empty() => {}
        Memory::Buffer(buffer) => queue.write_buffer(buffer, offset, bytes),
        Memory::Texture(view) => write_texels(queue, view, offset, bytes),
    }
}

/// [`write`], such that no submit of another thread sees only some of the bytes.
pub(super) fn write_at_once(
    (device, queue): (&wgpu::Device, &wgpu::Queue),
    label: &str,
    memory: &Memory,
    offset: u64,
    bytes: &[u8],
) -> Result<(), Error> {
    let (Memory::Texture(view), 2..) = (memory, rectangles(offset, bytes).count()) else {
        write(queue, memory, offset, bytes);
        return Ok(());
    };
    let usage = wgpu::BufferUsages::COPY_SRC;
    let buffer = &create_buffer(device, label, usage, bytes.len() as u64, [(0, bytes)])?;
    let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
    for Range { start, end } in rectangles(offset, bytes) {
        let layout = wgpu::TexelCopyBufferLayout {
            offset: start - offset,
            bytes_per_row: Some(LINE as u32),
            rows_per_image: None,
        };
        let from = wgpu::TexelCopyBufferInfo { buffer, layout };
        encoder.copy_buffer_to_texture(from, texel_at(view, start), texels(end - start));
    }
    queue.submit([encoder.finish()]);
    Ok(())
}

/// wgpu clears unwritten memory in the first submit that reads it, and so undoes a write that another
/// thread makes during that submit. So a pool's memory is cleared before any other thread has it.
/// Writing one texel makes wgpu clear the whole texture.
pub(super) fn clear(encoder: &mut wgpu::CommandEncoder, queue: &wgpu::Queue, memory: &Memory) {
    match memory {
        Memory::Buffer(buffer) => encoder.clear_buffer(buffer, 0, None),
        Memory::Texture(_) => write(queue, memory, 0, &[0; TEXEL as usize]),
    }
}

/// Copies `size` bytes, from one offset in one memory to another in another.
pub(super) fn copy(
    encoder: &mut wgpu::CommandEncoder,
    (old, from): (&Memory, u64),
    (new, to): (&Memory, u64),
    size: u64,
) {
    match (old, new) {
        (Memory::Buffer(old), Memory::Buffer(new)) => {
            encoder.copy_buffer_to_buffer(old, from, new, to, size);
        }
        (Memory::Texture(old), Memory::Texture(new)) => {
            // A line's worth is cut where a line of either texture ends. Each piece is then a strip
            // that goes down through all the whole lines. The rest is one line high.
            let rest = size - size % LINE;
            for (mut at, end, height) in [(0, LINE, size / LINE), (rest, size, 1)] {
                while at < end && height > 0 {
                    let room = LINE - ((from + at) % LINE).max((to + at) % LINE);
                    let width = room.min(end - at);
                    let mut strip = texels(width);
                    strip.height = height as u32;
                    let source = texel_at(old, from + at);
                    encoder.copy_texture_to_texture(source, texel_at(new, to + at), strip);
                    at += width;
                }
            }
        }
        _ => unreachable!("a pool keeps its fetch"),
    }
}
