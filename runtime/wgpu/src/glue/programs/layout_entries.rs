//! Reflection in wgpu's terms, and back.
//!
//! The runtime's enums are `#[non_exhaustive]`, but its version is pinned, so every variant is known.

use alloc::vec::Vec;
use core::num::{NonZeroU32, NonZeroU64};

use vertex_pull_runtime::__private::{entry, texel_formats};
use vertex_pull_runtime::Shader;
use vertex_pull_runtime::reflect::{
    Access, BufferKind, GroupEntry, Resource, Role, SampleKind, SamplerKind, Stages, TexelFormat,
    ViewDimension,
};

use super::super::wgpu::{self, BindingType, BufferBindingType, TextureSampleType};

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

/// `None` if no shader could declare the entry.
pub(crate) fn group_entry(layout: &wgpu::BindGroupLayoutEntry) -> Option<GroupEntry<'static>> {
    let stages = STAGES.iter().filter(|it| layout.visibility.contains(it.1));
    let visibility = stages.fold(Stages::NONE, |all, it| all | it.0);
    let count = layout.count.map(NonZeroU32::get);
    let at = (0, layout.binding);
    Some(entry(
        "",
        at,
        visibility,
        resource(layout.ty)?,
        count,
        Role::Declared,
    ))
}

/// Each variant of one of the runtime's enums, with wgpu's value for it.
struct Pairs<Ours: 'static, Wgpu: 'static>(&'static [(Ours, Wgpu)]);

impl<Ours: Copy + PartialEq, Wgpu: Copy + PartialEq> Pairs<Ours, Wgpu> {
    fn wgpu(&self, ours: Ours) -> Wgpu {
        let pair = self.0.iter().find(|it| it.0 == ours);
        pair.expect("every variant has a pair").1
    }

    fn ours(&self, wgpu: Wgpu) -> Option<Ours> {
        self.0.iter().find(|it| it.1 == wgpu).map(|it| it.0)
    }
}

/// The [`Pairs`] of two enums whose variants have the same names.
macro_rules! same_names {
    ($name:ident, $ours:ident => $wgpu:ident: $($variant:ident)*) => {
        const $name: Pairs<$ours, wgpu::$wgpu> = Pairs(&[$(($ours::$variant, wgpu::$wgpu::$variant)),*]);
    };
}
macro_rules! formats {
    ($($variant:ident)*) => { same_names!(FORMATS, TexelFormat => TextureFormat: $($variant)*); };
}
texel_formats!(formats);
same_names!(SAMPLERS, SamplerKind => SamplerBindingType: Filtering NonFiltering Comparison);
same_names!(ACCESSES, Access => StorageTextureAccess: ReadOnly WriteOnly ReadWrite Atomic);
same_names!(DIMENSIONS, ViewDimension => TextureViewDimension: D1 D2 D2Array Cube CubeArray D3);

#[rustfmt::skip]
const BUFFERS: Pairs<BufferKind, BufferBindingType> = Pairs(&[
    (BufferKind::Uniform, BufferBindingType::Uniform),
    (BufferKind::ReadOnlyStorage, BufferBindingType::Storage { read_only: true }),
    (BufferKind::Storage, BufferBindingType::Storage { read_only: false }),
]);

#[rustfmt::skip]
const SAMPLES: Pairs<SampleKind, TextureSampleType> = Pairs(&[
    (SampleKind::Float, TextureSampleType::Float { filterable: true }),
    (SampleKind::UnfilterableFloat, TextureSampleType::Float { filterable: false }),
    (SampleKind::Depth, TextureSampleType::Depth),
    (SampleKind::Sint, TextureSampleType::Sint),
    (SampleKind::Uint, TextureSampleType::Uint),
]);

pub(crate) fn binding_type(resource: Resource) -> BindingType {
    match resource {
        Resource::Buffer {
            kind,
            dynamic_offset,
            min_size,
        } => BindingType::Buffer {
            ty: BUFFERS.wgpu(kind),
            has_dynamic_offset: dynamic_offset,
            min_binding_size: NonZeroU64::new(min_size),
        },
        Resource::Sampler(kind) => BindingType::Sampler(SAMPLERS.wgpu(kind)),
        Resource::Texture {
            sample,
            dimension,
            multisampled,
        } => BindingType::Texture {
            sample_type: SAMPLES.wgpu(sample),
            view_dimension: DIMENSIONS.wgpu(dimension),
            multisampled,
        },
        Resource::StorageTexture {
            access,
            format,
            dimension,
        } => BindingType::StorageTexture {
            access: ACCESSES.wgpu(access),
            format: FORMATS.wgpu(format),
            view_dimension: DIMENSIONS.wgpu(dimension),
        },
        Resource::ExternalTexture => BindingType::ExternalTexture,
        Resource::AccelerationStructure { vertex_return } => {
            BindingType::AccelerationStructure { vertex_return }
        }
        _ => unreachable!(),
    }
}

/// `None` for a storage texture of a format that WGSL lacks.
pub(crate) fn resource(ty: BindingType) -> Option<Resource> {
    Some(match ty {
        BindingType::Buffer {
            ty,
            has_dynamic_offset,
            min_binding_size,
        } => Resource::Buffer {
            kind: BUFFERS.ours(ty)?,
            dynamic_offset: has_dynamic_offset,
            min_size: min_binding_size.map_or(0, u64::from),
        },
        BindingType::Sampler(ty) => Resource::Sampler(SAMPLERS.ours(ty)?),
        BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled,
        } => Resource::Texture {
            sample: SAMPLES.ours(sample_type)?,
            dimension: DIMENSIONS.ours(view_dimension)?,
            multisampled,
        },
        BindingType::StorageTexture {
            access,
            format,
            view_dimension,
        } => Resource::StorageTexture {
            access: ACCESSES.ours(access)?,
            format: FORMATS.ours(format)?,
            dimension: DIMENSIONS.ours(view_dimension)?,
        },
        BindingType::ExternalTexture => Resource::ExternalTexture,
        BindingType::AccelerationStructure { vertex_return } => {
            Resource::AccelerationStructure { vertex_return }
        }
    })
}
