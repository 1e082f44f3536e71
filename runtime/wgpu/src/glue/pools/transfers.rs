//! Writes and copies of runs of bytes, in a buffer or a texture. In a texture, offsets and sizes
//! must be whole texels.

#![expect(
    clippy::cast_possible_truncation,
    reason = "`PoolLimits` keeps a texture below 4 GiB"
)]

use core::ops::Range;

use vertex_pull_runtime::__private::TEXTURE_WIDTH;

use super::super::allocation::create_buffer;
use super::super::data::memory::Memory;
use super::super::data::texture::extent;
use super::super::wgpu;
use super::capacity::TEXEL;
use crate::error::Error;

/// The bytes in a line of a texture.
const LINE: u64 = TEXEL * TEXTURE_WIDTH as u64;

pub(super) fn write(queue: &wgpu::Queue, memory: &Memory, offset: u64, bytes: &[u8]) {
    match memory {
        _ if bytes.is_empty() => {}
        Memory::Buffer(buffer) => queue.write_buffer(buffer, offset, bytes),
        Memory::Texture(view) => {
            for Range { start, end } in rectangles(offset, bytes) {
                let size = texels(end - start);
                let layout = wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(size.width * TEXEL as u32),
                    ..Default::default()
                };
                let part = &bytes[(start - offset) as usize..(end - offset) as usize];
                queue.write_texture(texel_at(view, start), part, layout, size);
            }
        }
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
    let size = bytes.len() as u64;
    let buffer = &create_buffer(
        device,
        label,
        wgpu::BufferUsages::COPY_SRC,
        size,
        [(0, bytes)],
    )?;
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
                    let strip = extent((width / TEXEL) as u32, height as u32);
                    let source = texel_at(old, from + at);
                    encoder.copy_texture_to_texture(source, texel_at(new, to + at), strip);
                    at += width;
                }
            }
        }
        _ => unreachable!("a pool keeps its fetch"),
    }
}

/// Cuts the place of `bytes` into the rest of a line, whole lines, and the start of a line.
fn rectangles(start: u64, bytes: &[u8]) -> impl Iterator<Item = Range<u64>> + use<> {
    let end = start + bytes.len() as u64;
    let first = start.next_multiple_of(LINE).min(end);
    let last = (end - end % LINE).max(first);
    let parts = [start..first, first..last, last..end];
    parts.into_iter().filter(|part| !part.is_empty())
}

fn texel_at(view: &wgpu::TextureView, byte: u64) -> wgpu::TexelCopyTextureInfo<'_> {
    let x = (byte % LINE / TEXEL) as u32;
    let y = (byte / LINE) as u32;
    wgpu::TexelCopyTextureInfo {
        origin: wgpu::Origin3d { x, y, z: 0 },
        ..view.texture().as_image_copy()
    }
}

/// The rectangle of `size` bytes: a part of one line, or whole lines.
fn texels(size: u64) -> wgpu::Extent3d {
    let count = (size / TEXEL) as u32;
    extent(count.min(TEXTURE_WIDTH), count.div_ceil(TEXTURE_WIDTH))
}
