//! The new side of each change that wgpu 31 made.

use super::super::dependency::wgpu;
use super::super::glue::encoder::{Command, Record, Target, record_on_encoder, record_on_pass};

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

/// Encoders keep what they are given, so nothing else has to.
#[derive(Clone, Debug, Default)]
pub struct Keeper(());

impl Keeper {
    #[expect(clippy::unused_self, reason = "the keeping is what changed")]
    pub(crate) fn keep<'h, T>(&self, handle: &'h T) -> &'h T {
        handle
    }
}

// One impl serves code that is generic over `RenderEncoder`. But that trait has no multi-draws and
// cannot tell when the work is done, so a pass is recognised by its type.
impl<'e, T: wgpu::util::RenderEncoder<'e> + ?Sized> Record<'_> for T {
    #[inline]
    fn record(&mut self, _: &Keeper, command: Command<'_>) {
        if Record::target(self) == Target::RenderPass {
            // SAFETY: `T` is `RenderPass<'x>` for some `'x`, and a pass is a `RenderEncoder<'e>` only
            // if `'x` is `'e`.
            #[expect(unsafe_code, reason = "Rust has no specialisation")]
            let pass = unsafe { &mut *core::ptr::from_mut(self).cast::<wgpu::RenderPass<'e>>() };
            record_on_pass(pass, command);
        } else {
            record_on_encoder(self, &Keeper(()), command);
        }
    }

    #[inline]
    fn target(&self) -> Target {
        if typeid::of::<T>() == typeid::of::<wgpu::RenderPass<'_>>() {
            Target::RenderPass
        } else {
            Target::RenderEncoder
        }
    }
}
