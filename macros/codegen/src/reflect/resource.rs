//! From the type of a variable to what its binding holds.

use naga::{
    AddressSpace, ImageClass, ImageDimension, Module, ScalarKind, StorageAccess, StorageFormat,
    TypeInner,
};
use vertex_pull_runtime::__private::texel_formats;
use vertex_pull_runtime::reflect::{
    Access, BufferKind, Resource, SampleKind, SamplerKind, TexelFormat, ViewDimension,
};

use super::declared::Declared;

/// What `declared`, or each of its elements, holds before its uses are known: a float texture is
/// not filterable yet, and a sampler still filters.
pub(super) fn of(module: &Module, declared: Declared<'_>) -> Resource {
    let ty = match module.types[declared.variable.ty].inner {
        TypeInner::BindingArray { base, .. } => base,
        _ => declared.variable.ty,
    };
    match module.types[ty].inner {
        TypeInner::Sampler { comparison: true } => Resource::Sampler(SamplerKind::Comparison),
        TypeInner::Sampler { comparison: false } => Resource::Sampler(SamplerKind::Filtering),
        TypeInner::Image {
            dim,
            arrayed,
            class,
        } => texture(class, dimension(dim, arrayed)),
        TypeInner::AccelerationStructure { vertex_return } => {
            Resource::AccelerationStructure { vertex_return }
        }
        ref contents => Resource::Buffer {
            kind: match declared.variable.space {
                AddressSpace::Storage { access } if access.contains(StorageAccess::STORE) => {
                    BufferKind::Storage
                }
                AddressSpace::Storage { .. } => BufferKind::ReadOnlyStorage,
                _ => BufferKind::Uniform,
            },
            dynamic_offset: false,
            // A runtime-sized array counts as one element, in naga as in WebGPU.
            min_size: contents.size(module.to_ctx()).into(),
        },
    }
}

fn texture(class: ImageClass, dimension: ViewDimension) -> Resource {
    let sampled = |sample, multisampled| Resource::Texture {
        sample,
        dimension,
        multisampled,
    };
    match class {
        ImageClass::Sampled { kind, multi } => match kind {
            ScalarKind::Sint => sampled(SampleKind::Sint, multi),
            ScalarKind::Uint => sampled(SampleKind::Uint, multi),
            _ => sampled(SampleKind::UnfilterableFloat, multi),
        },
        ImageClass::Depth { multi } => sampled(SampleKind::Depth, multi),
        ImageClass::External => Resource::ExternalTexture,
        ImageClass::Storage { format, access } => Resource::StorageTexture {
            access: match access {
                _ if access.contains(StorageAccess::ATOMIC) => Access::Atomic,
                StorageAccess::LOAD => Access::ReadOnly,
                StorageAccess::STORE => Access::WriteOnly,
                _ => Access::ReadWrite,
            },
            format: texel_format(format),
            dimension,
        },
    }
}

fn dimension(dimension: ImageDimension, arrayed: bool) -> ViewDimension {
    match (dimension, arrayed) {
        (ImageDimension::D1, _) => ViewDimension::D1,
        (ImageDimension::D2, false) => ViewDimension::D2,
        (ImageDimension::D2, true) => ViewDimension::D2Array,
        (ImageDimension::D3, _) => ViewDimension::D3,
        (ImageDimension::Cube, false) => ViewDimension::Cube,
        (ImageDimension::Cube, true) => ViewDimension::CubeArray,
    }
}

fn texel_format(format: StorageFormat) -> TexelFormat {
    macro_rules! by_name {
        ($($variant:ident)*) => {
            match format {
                $(StorageFormat::$variant => TexelFormat::$variant,)*
            }
        };
    }
    texel_formats!(by_name)
}
