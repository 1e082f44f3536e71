//! Reflection in wgpu's terms.
//!
//! The runtime's enums are `#[non_exhaustive]`, but its version is pinned, so every variant is known.

use alloc::vec::Vec;
use core::num::{NonZeroU32, NonZeroU64};

use vertex_pull_runtime::Shader;
use vertex_pull_runtime::reflect::{
    Access, BufferKind, GroupEntry, Resource, SampleKind, SamplerKind, Stages, TexelFormat,
    ViewDimension,
};

use super::super::wgpu;

/// The entries of one of a shader's bind groups, its own and the added ones, by binding.
///
/// Equal entries make compatible layouts. So a bind group made from these serves every program
/// whose builder was given them through [`group`](super::super::ProgramBuilder::group).
#[must_use]
pub fn layout_entries(shader: &Shader<'_>, group: u32) -> Vec<wgpu::BindGroupLayoutEntry> {
    shader.group(group).iter().map(layout_entry).collect()
}

/// The stages that a [`Shader`] can have, with their names.
pub(crate) const STAGES: [(Stages, wgpu::ShaderStages, &str); 5] = [
    (Stages::VERTEX, wgpu::ShaderStages::VERTEX, "vertex"),
    (Stages::FRAGMENT, wgpu::ShaderStages::FRAGMENT, "fragment"),
    (Stages::COMPUTE, wgpu::ShaderStages::COMPUTE, "compute"),
    (Stages::TASK, wgpu::ShaderStages::TASK, "task"),
    (Stages::MESH, wgpu::ShaderStages::MESH, "mesh"),
];

pub(crate) fn layout_entry(entry: &GroupEntry<'_>) -> wgpu::BindGroupLayoutEntry {
    let stages = STAGES.iter().filter(|it| entry.visibility().contains(it.0));
    wgpu::BindGroupLayoutEntry {
        binding: entry.binding(),
        visibility: stages.fold(wgpu::ShaderStages::NONE, |all, it| all | it.1),
        ty: binding_type(entry.resource()),
        count: entry.count().and_then(NonZeroU32::new),
    }
}

/// Converts between two enums whose variants have the same names.
macro_rules! same_variant {
    ($value:expr, $from:ident => $to:ident: $($variant:ident)*) => {
        match $value {
            $($from::$variant => wgpu::$to::$variant,)*
            _ => unreachable!(),
        }
    };
}

fn binding_type(resource: Resource) -> wgpu::BindingType {
    match resource {
        Resource::Buffer {
            kind,
            dynamic_offset,
            min_size,
        } => wgpu::BindingType::Buffer {
            ty: match kind {
                BufferKind::Uniform => wgpu::BufferBindingType::Uniform,
                BufferKind::ReadOnlyStorage => wgpu::BufferBindingType::Storage { read_only: true },
                BufferKind::Storage => wgpu::BufferBindingType::Storage { read_only: false },
                _ => unreachable!(),
            },
            has_dynamic_offset: dynamic_offset,
            min_binding_size: NonZeroU64::new(min_size),
        },
        Resource::Sampler(kind) => wgpu::BindingType::Sampler(
            same_variant!(kind, SamplerKind => SamplerBindingType: Filtering NonFiltering Comparison),
        ),
        Resource::Texture {
            sample,
            dimension,
            multisampled,
        } => wgpu::BindingType::Texture {
            sample_type: match sample {
                SampleKind::Float | SampleKind::UnfilterableFloat => {
                    let filterable = sample == SampleKind::Float;
                    wgpu::TextureSampleType::Float { filterable }
                }
                _ => same_variant!(sample, SampleKind => TextureSampleType: Depth Sint Uint),
            },
            view_dimension: view_dimension(dimension),
            multisampled,
        },
        Resource::StorageTexture {
            access,
            format,
            dimension,
        } => wgpu::BindingType::StorageTexture {
            access: same_variant!(access, Access => StorageTextureAccess: ReadOnly WriteOnly ReadWrite Atomic),
            format: texture_format(format),
            view_dimension: view_dimension(dimension),
        },
        Resource::ExternalTexture => wgpu::BindingType::ExternalTexture,
        Resource::AccelerationStructure { vertex_return } => {
            wgpu::BindingType::AccelerationStructure { vertex_return }
        }
        _ => unreachable!(),
    }
}

fn view_dimension(dimension: ViewDimension) -> wgpu::TextureViewDimension {
    same_variant!(dimension, ViewDimension => TextureViewDimension: D1 D2 D2Array Cube CubeArray D3)
}

fn texture_format(format: TexelFormat) -> wgpu::TextureFormat {
    macro_rules! convert {
        ($($variant:ident)*) => { same_variant!(format, TexelFormat => TextureFormat: $($variant)*) };
    }
    vertex_pull_runtime::__private::texel_formats!(convert)
}
