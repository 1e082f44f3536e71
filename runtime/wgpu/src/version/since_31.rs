//! The new side of each change that wgpu 31 made.

use super::super::dependency::wgpu;
use super::super::glue::encoder::{DrawCall, IndexBuffer, Record, render_methods};

/// The `wgpu::VertexFormat` that is spelt like one of WebGPU's formats, if there is one.
macro_rules! native_format {
    ($variant:ident) => {
        Some(wgpu::VertexFormat::$variant)
    };
}
pub(crate) use native_format;

/// Whether a vertex buffer may be set to an empty slice.
pub(crate) const SETS_EMPTY_SLICES: bool = true;

/// Whether wgpu holds a stage's workgroup variables to the device's limit.
pub(crate) const CHECKS_WORKGROUP_BYTES: bool = true;

/// The most storage buffers and storage textures in a stage.
pub(crate) fn max_storage(limits: &wgpu::Limits, stage: wgpu::ShaderStages) -> [u32; 2] {
    match stage {
        wgpu::ShaderStages::VERTEX => [
            limits.max_storage_buffers_in_vertex_stage,
            limits.max_storage_textures_in_vertex_stage,
        ],
        wgpu::ShaderStages::FRAGMENT => [
            limits.max_storage_buffers_in_fragment_stage,
            limits.max_storage_textures_in_fragment_stage,
        ],
        _ => [
            limits.max_storage_buffers_per_shader_stage,
            limits.max_storage_textures_per_shader_stage,
        ],
    }
}

/// A `wgpu::TextureDescriptor`, from the fields that every version has.
macro_rules! texture_descriptor {
    ($($fields:tt)*) => {
        wgpu::TextureDescriptor { texture_binding_view_dimension: None, $($fields)* }
    };
}
pub(crate) use texture_descriptor;

// Encoders keep what they are given, so `'a` need not be the encoder's `'e`.
impl<'a, 'e, T: wgpu::util::RenderEncoder<'e> + ?Sized> Record<'a> for T {
    render_methods!('a, super::vertex_buffer);
}
