//! What wgpu does not report about the user's resources when it creates their bind group.
//!
//! Each check gives the end of a sentence that starts with the name of the resource.

use alloc::format;
use alloc::string::String;

use super::super::programs::compatible::describe;
use super::super::programs::plan::Plan;
use super::super::wgpu::{self, BindingResource, BindingType};

pub(crate) fn fault(
    plan: &Plan,
    group: u32,
    entry: &wgpu::BindGroupLayoutEntry,
    resource: &BindingResource<'_>,
) -> Option<String> {
    use BindingResource as Given;

    // wgpu panics on a kind of array that the device's features do not allow.
    let is_array_of = |fits: bool| fits && entry.count.is_some();
    let fits = match resource {
        Given::BufferArray(_) => is_array_of(matches!(entry.ty, BindingType::Buffer { .. })),
        Given::SamplerArray(_) => is_array_of(matches!(entry.ty, BindingType::Sampler(_))),
        Given::TextureViewArray(_) => is_array_of(matches!(
            entry.ty,
            BindingType::Texture { .. } | BindingType::StorageTexture { .. }
        )),
        Given::AccelerationStructureArray(_) => is_array_of(matches!(
            entry.ty,
            BindingType::AccelerationStructure { .. }
        )),
        _ => true,
    };
    if !fits {
        return Some(format!("is of the wrong kind. Give {}", describe(entry.ty)));
    }
    let buffers = match resource {
        Given::Buffer(one) => core::slice::from_ref(one),
        Given::BufferArray(all) => all,
        _ => return None,
    };
    // If the user's entry has no `min_binding_size`, wgpu checks this only at the draw.
    let least = *plan.min_sizes.get(&(group, entry.binding))?;
    let size = buffers.iter().map(bound_size).find(|&size| size < least)?;
    Some(format!(
        "has {size} bytes, and the shader needs at least {least}. Bind a larger range"
    ))
}

/// The bytes of a binding. One without a size reaches to the end of its buffer.
pub(crate) fn bound_size(binding: &wgpu::BufferBinding<'_>) -> u64 {
    let rest = binding.buffer.size().saturating_sub(binding.offset);
    binding.size.map_or(rest, u64::from)
}
