//! What changed in wgpu 31, as it is since.

use super::super::glue::Record;
use super::wgpu;

/// The `wgpu::VertexFormat` that is spelt like one of WebGPU's formats, if there is one.
macro_rules! native_format {
    ($variant:ident) => {
        Some(wgpu::VertexFormat::$variant)
    };
}
pub(crate) use native_format;

/// The most storage buffers in the vertex, fragment and compute stages.
pub(crate) fn max_storage_buffers(limits: &wgpu::Limits) -> [u32; 3] {
    [
        limits.max_storage_buffers_in_vertex_stage,
        limits.max_storage_buffers_in_fragment_stage,
        limits.max_storage_buffers_per_shader_stage,
    ]
}

/// A plain two-dimensional texture.
pub(crate) fn texture_2d(
    label: &str,
    size: wgpu::Extent3d,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

// Encoders keep what they are given, so `'a` need not be the encoder's `'e`.
impl<'a, 'e, T: wgpu::util::RenderEncoder<'e> + ?Sized> Record<'a> for T {
    fn record_group(&mut self, index: u32, group: &'a wgpu::BindGroup, offsets: &[u32]) {
        self.set_bind_group(index, Some(group), offsets);
    }

    fn record_vertex_buffer(&mut self, slot: u32, slice: wgpu::BufferSlice<'a>) {
        self.set_vertex_buffer(slot, super::vertex_buffer(slice));
    }
}
