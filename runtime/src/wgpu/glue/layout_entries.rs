//! Reflection in wgpu's terms.

use alloc::vec::Vec;
use core::num::{NonZeroU32, NonZeroU64};

use super::wgpu;
use crate::Shader;
use crate::reflect::{
    Access, BufferKind, GroupEntry, Resource, SampleKind, SamplerKind, Stages, TexelFormat,
    ViewDimension,
};

/// The entries of one of a shader's bind groups, its own and the added ones, by binding.
///
/// Equal entries make compatible layouts. So a bind group made from these serves every program
/// whose builder was given them through [`group`](super::ProgramBuilder::group).
#[must_use]
pub fn layout_entries(shader: &Shader<'_>, group: u32) -> Vec<wgpu::BindGroupLayoutEntry> {
    shader.group(group).iter().map(layout_entry).collect()
}

/// The stages that a [`Shader`] can have, with their names.
pub(super) const STAGES: [(Stages, wgpu::ShaderStages, &str); 3] = [
    (Stages::VERTEX, wgpu::ShaderStages::VERTEX, "vertex"),
    (Stages::FRAGMENT, wgpu::ShaderStages::FRAGMENT, "fragment"),
    (Stages::COMPUTE, wgpu::ShaderStages::COMPUTE, "compute"),
];

pub(super) fn layout_entry(entry: &GroupEntry<'_>) -> wgpu::BindGroupLayoutEntry {
    let visibility = STAGES
        .iter()
        .filter(|(stage, ..)| entry.visibility.contains(*stage))
        .fold(wgpu::ShaderStages::NONE, |all, (_, stage, _)| all | *stage);
    wgpu::BindGroupLayoutEntry {
        binding: entry.binding,
        visibility,
        ty: binding_type(entry.resource),
        count: entry.count.and_then(NonZeroU32::new),
    }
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
            },
            has_dynamic_offset: dynamic_offset,
            min_binding_size: NonZeroU64::new(min_size),
        },
        Resource::Sampler(kind) => wgpu::BindingType::Sampler(match kind {
            SamplerKind::Filtering => wgpu::SamplerBindingType::Filtering,
            SamplerKind::NonFiltering => wgpu::SamplerBindingType::NonFiltering,
            SamplerKind::Comparison => wgpu::SamplerBindingType::Comparison,
        }),
        Resource::Texture {
            sample,
            dimension,
            multisampled,
        } => wgpu::BindingType::Texture {
            sample_type: match sample {
                SampleKind::Float => wgpu::TextureSampleType::Float { filterable: true },
                SampleKind::UnfilterableFloat => {
                    wgpu::TextureSampleType::Float { filterable: false }
                }
                SampleKind::Depth => wgpu::TextureSampleType::Depth,
                SampleKind::Sint => wgpu::TextureSampleType::Sint,
                SampleKind::Uint => wgpu::TextureSampleType::Uint,
            },
            view_dimension: view_dimension(dimension),
            multisampled,
        },
        Resource::StorageTexture {
            access,
            format,
            dimension,
        } => wgpu::BindingType::StorageTexture {
            access: match access {
                Access::ReadOnly => wgpu::StorageTextureAccess::ReadOnly,
                Access::WriteOnly => wgpu::StorageTextureAccess::WriteOnly,
                Access::ReadWrite => wgpu::StorageTextureAccess::ReadWrite,
                Access::Atomic => wgpu::StorageTextureAccess::Atomic,
            },
            format: texture_format(format),
            view_dimension: view_dimension(dimension),
        },
        Resource::ExternalTexture => wgpu::BindingType::ExternalTexture,
        Resource::AccelerationStructure { vertex_return } => {
            wgpu::BindingType::AccelerationStructure { vertex_return }
        }
    }
}

fn view_dimension(dimension: ViewDimension) -> wgpu::TextureViewDimension {
    match dimension {
        ViewDimension::D1 => wgpu::TextureViewDimension::D1,
        ViewDimension::D2 => wgpu::TextureViewDimension::D2,
        ViewDimension::D2Array => wgpu::TextureViewDimension::D2Array,
        ViewDimension::Cube => wgpu::TextureViewDimension::Cube,
        ViewDimension::CubeArray => wgpu::TextureViewDimension::CubeArray,
        ViewDimension::D3 => wgpu::TextureViewDimension::D3,
    }
}

fn texture_format(format: TexelFormat) -> wgpu::TextureFormat {
    macro_rules! convert {
        ($($variant:ident)*) => {
            match format {
                $(TexelFormat::$variant => wgpu::TextureFormat::$variant,)*
            }
        };
    }
    crate::__texel_formats!(convert)
}
