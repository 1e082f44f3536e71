//! Bytes in a texture, as `fetch = texture` reads them.

use core::ops::Range;

use vertex_pull_runtime::__private::TEXTURE_WIDTH;

use super::super::allocation;
use super::super::programs::draw_plan::TEXEL_SIZE;
use super::super::{version, wgpu};
use super::memory::Memory;
use crate::error::Error;

/// A texture that holds `size` bytes.
pub(crate) fn create_texture(
    device: &wgpu::Device,
    label: &str,
    size: u64,
) -> Result<Memory, Error> {
    let copies = wgpu::TextureUsages::COPY_SRC | wgpu::TextureUsages::COPY_DST;
    let texels = u32::try_from(size.div_ceil(TEXEL_SIZE.into())).unwrap_or(u32::MAX);
    let descriptor = version::texture_descriptor! {
        label: Some(label),
        size: extent(texels.min(TEXTURE_WIDTH), texels.div_ceil(TEXTURE_WIDTH)),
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

/// Sends the rectangle of texels around `bytes`: a run within one line, or else whole lines.
pub(super) fn send_texels(
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
    texels: &[u8],
    bytes: Range<u32>,
) {
    let [first, last] = [bytes.start, bytes.end - 1].map(|byte| byte / TEXEL_SIZE);
    let line = texture.width();
    let y = first / line;
    let height = last / line - y + 1;
    let (x, width) = match height {
        1 => (first % line, last - first + 1),
        _ => (0, line),
    };
    let start = ((y * line + x) * TEXEL_SIZE) as usize;
    queue.write_texture(
        wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x, y, z: 0 },
            ..texture.as_image_copy()
        },
        &texels[start..][..(width * height * TEXEL_SIZE) as usize],
        wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(width * TEXEL_SIZE),
            rows_per_image: None,
        },
        extent(width, height),
    );
}

pub(crate) fn extent(width: u32, height: u32) -> wgpu::Extent3d {
    wgpu::Extent3d {
        width,
        height,
        depth_or_array_layers: 1,
    }
}
