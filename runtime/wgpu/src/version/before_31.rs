//! The old side of each change that wgpu 31 made.

use super::super::dependency::wgpu;
use super::super::glue::encoder::{DrawCall, IndexBuffer, Record, render_methods};

macro_rules! native_format {
    (Snorm10_10_10_2) => {
        None
    };
    ($variant:ident) => {
        Some(wgpu::VertexFormat::$variant)
    };
}
pub(crate) use native_format;

pub(crate) const SETS_EMPTY_SLICES: bool = false;

pub(crate) const CHECKS_WORKGROUP_BYTES: bool = false;

pub(crate) fn max_storage(limits: &wgpu::Limits, _: wgpu::ShaderStages) -> [u32; 2] {
    [
        limits.max_storage_buffers_per_shader_stage,
        limits.max_storage_textures_per_shader_stage,
    ]
}

macro_rules! texture_descriptor {
    ($($fields:tt)*) => { wgpu::TextureDescriptor { $($fields)* } };
}
pub(crate) use texture_descriptor;

// `RenderEncoder<'e>` borrows for all of `'e`, which a pass's own methods do not. Through the trait
// nothing could be set on a `RenderPass<'static>`, so each encoder has its own impl.
macro_rules! record {
    ($($encoder:ty),*) => {$(
        impl<'a> Record<'a> for $encoder {
            render_methods!('a, super::vertex_buffer);
        }
    )*};
}
record!(
    wgpu::RenderPass<'_>,
    wgpu::RenderBundleEncoder<'a>,
    dyn wgpu::util::RenderEncoder<'a> + '_
);
