//! Whether one of the user's resources can stand at its entry.
//!
//! Each check gives the end of a sentence that starts with the name of the resource.

use alloc::format;
use alloc::string::String;

use super::super::programs::compatible::{buffer_type, describe, min_size};
use super::super::programs::draw_plan::SizeLimits;
use super::super::programs::plan::Plan;
use super::super::wgpu::{self, BindingResource, BindingType, BufferBindingType, BufferUsages};

pub(crate) fn fault(
    plan: &Plan,
    group: u32,
    entry: &wgpu::BindGroupLayoutEntry,
    resource: &BindingResource<'_>,
) -> Option<String> {
    use BindingResource as Given;

    let (fits, length) = match (resource, entry.ty) {
        (Given::Buffer(_), BindingType::Buffer { .. })
        | (Given::Sampler(_), BindingType::Sampler(_))
        | (Given::ExternalTexture(_) | Given::TextureView(_), BindingType::ExternalTexture)
        | (
            Given::TextureView(_),
            BindingType::Texture { .. } | BindingType::StorageTexture { .. },
        )
        | (Given::AccelerationStructure(_), BindingType::AccelerationStructure { .. }) => {
            (true, None)
        }
        (Given::BufferArray(all), BindingType::Buffer { .. }) => (true, Some(all.len())),
        (Given::SamplerArray(all), BindingType::Sampler(_)) => (true, Some(all.len())),
        // wgpu checks the other arrays. Browsers have none.
        (Given::TextureViewArray(_) | Given::AccelerationStructureArray(_), _) => return None,
        _ => (false, None),
    };
    if !fits || (length.is_some() && entry.count.is_none()) {
        return Some(format!("is of the wrong kind. Give {}", describe(entry.ty)));
    }
    let buffers = match resource {
        Given::Buffer(one) => core::slice::from_ref(one),
        Given::BufferArray(all) => all,
        _ => return None,
    };
    let read = plan.min_sizes.get(&(group, entry.binding)).copied();
    let least = read.max(min_size(entry.ty)).unwrap_or(1);
    let is_uniform = buffer_type(entry.ty) == Some(BufferBindingType::Uniform);
    let limits = &plan.draw.limits;
    buffers
        .iter()
        .find_map(|it| buffer_fault(limits, it, is_uniform, least))
}

fn buffer_fault(
    limits: &SizeLimits,
    binding: &wgpu::BufferBinding<'_>,
    is_uniform: bool,
    least: u64,
) -> Option<String> {
    let (usage, name, most) = if is_uniform {
        (BufferUsages::UNIFORM, "UNIFORM", limits.uniform_binding)
    } else {
        (BufferUsages::STORAGE, "STORAGE", limits.storage_binding)
    };
    let alignment = limits.alignment(is_uniform);
    let start = binding.offset;
    let size = bound_size(binding);
    let capacity = binding.buffer.size();
    Some(if !binding.buffer.usage().contains(usage) {
        format!("lacks the usage `{name}`. Create the buffer with that usage")
    } else if !start.is_multiple_of(alignment) {
        format!("starts at byte {start}. Start it at a multiple of {alignment}")
    } else if start.saturating_add(size) > capacity {
        format!(
            "is {size} bytes from byte {start} of a buffer of {capacity}. Keep the range within \
             the buffer"
        )
    } else if size < least {
        format!("has {size} bytes, and the shader needs at least {least}. Bind a larger range")
    } else if size > most {
        format!("has {size} bytes, and the device binds at most {most}. Give it a smaller `size`")
    } else if !is_uniform && !size.is_multiple_of(4) {
        format!("has {size} bytes. Pad a storage binding to a multiple of 4")
    } else {
        return None;
    })
}

/// Checks the dynamic offset that moves `binding`.
pub(crate) fn offset_fault(
    limits: &SizeLimits,
    ty: BindingType,
    binding: &wgpu::BufferBinding<'_>,
    offset: u64,
) -> Option<String> {
    let alignment = limits.alignment(buffer_type(ty) == Some(BufferBindingType::Uniform));
    let end = binding.offset + bound_size(binding) + offset;
    let capacity = binding.buffer.size();
    if !offset.is_multiple_of(alignment) {
        return Some(format!("is {offset}. Give a multiple of {alignment}"));
    }
    (end > capacity).then(|| {
        format!(
            "is {offset}, so the binding ends at byte {end} of a buffer of {capacity}. Give a smaller \
             offset, or bind the buffer with the `size` of one value"
        )
    })
}

/// The bytes of a binding. One without a size reaches to the end of its buffer.
pub(crate) fn bound_size(binding: &wgpu::BufferBinding<'_>) -> u64 {
    let rest = binding.buffer.size().saturating_sub(binding.offset);
    binding.size.map_or(rest, u64::from)
}
