//! Bytes in a texture, as `fetch = texture` reads them.

#![expect(clippy::cast_possible_truncation, reason = "a texture is below 4 GiB")]

use core::ops::Range;

use vertex_pull_runtime::__private::TEXTURE_WIDTH;

use super::super::allocation;
use super::super::programs::draw_plan::TEXEL_SIZE;
use super::super::{version, wgpu};
use super::memory::Memory;
use crate::error::Error;

/// The bytes in a texel.
pub(crate) const TEXEL: u64 = TEXEL_SIZE as u64;

/// The bytes in a line. Only a texture of one line may be narrower.
pub(crate) const LINE: u64 = TEXEL * TEXTURE_WIDTH as u64;

/// A texture that holds `size` bytes.
pub(crate) fn create_texture(
    device: &wgpu::Device,
    label: &str,
    size: u64,
) -> Result<Memory, Error> {
    let copies = wgpu::TextureUsages::COPY_SRC | wgpu::TextureUsages::COPY_DST;
    let descriptor = version::texture_descriptor! {
        label: Some(label),
        size: texels(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba32Uint,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | copies,
        view_formats: &[],
    };
    allocation::allocate(device, label, size, || {
        let texture = device.create_texture(&descriptor);
        Memory::Texture(texture.create_view(&wgpu::TextureViewDescriptor::default()))
    })
}

/// Writes whole texels from the byte `offset` on, with one write for each of their [`rectangles`].
pub(crate) fn write_texels(
    queue: &wgpu::Queue,
    view: &wgpu::TextureView,
    offset: u64,
    bytes: &[u8],
) {
    for Range { start, end } in rectangles(offset, bytes) {
        let size = texels(end - start);
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(size.width * TEXEL_SIZE),
            ..Default::default()
        };
        let part = &bytes[(start - offset) as usize..(end - offset) as usize];
        queue.write_texture(texel_at(view, start), part, layout, size);
    }
}

/// Cuts the place of `bytes` into the rest of a line, whole lines, and the start of a line.
pub(crate) fn rectangles(start: u64, bytes: &[u8]) -> impl Iterator<Item = Range<u64>> + use<> {
    let end = start + bytes.len() as u64;
    let first = start.next_multiple_of(LINE).min(end);
    let last = (end - end % LINE).max(first);
    let parts = [start..first, first..last, last..end];
    parts.into_iter().filter(|part| !part.is_empty())
}

pub(crate) fn texel_at(view: &wgpu::TextureView, byte: u64) -> wgpu::TexelCopyTextureInfo<'_> {
    let x = (byte % LINE / TEXEL) as u32;
    let y = (byte / LINE) as u32;
    wgpu::TexelCopyTextureInfo {
        origin: wgpu::Origin3d { x, y, z: 0 },
        ..view.texture().as_image_copy()
    }
}

/// The rectangle that holds `size` bytes: a part of one line, or whole lines.
pub(crate) fn texels(size: u64) -> wgpu::Extent3d {
    let count = u32::try_from(size.div_ceil(TEXEL)).unwrap_or(u32::MAX);
    wgpu::Extent3d {
        width: count.min(TEXTURE_WIDTH),
        height: count.div_ceil(TEXTURE_WIDTH),
        depth_or_array_layers: 1,
    }
}
