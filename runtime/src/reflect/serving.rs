//! Whether one layout entry can serve a shader that was reflected with another.
//!
//! The rule is wgpu-core's. The template builder, the link and the glue all ask here.

use super::{Access, GroupEntry, Resource, SampleKind, SamplerKind, Stages};

/// Why an entry does not serve a shader.
#[derive(Clone, Copy, Debug)]
pub enum Shortfall {
    /// It is for another kind of resource.
    Kind,
    /// Only one side is a binding array, or the entry's array is shorter.
    Count,
    /// It promises fewer bytes than the shader reads.
    #[expect(missing_docs)]
    Size { given: u64, needed: u64 },
    /// It is not visible to these stages.
    Hidden(Stages),
    /// It is a texture that cannot be filtered, or a sampler that filters, and the shader's entry is
    /// not. wgpu refuses that only if such a sampler is used with such a texture.
    Filtering,
}

/// Why `given` does not serve a shader that was reflected as `needed`. A `min_size` of 0 leaves the
/// size open. Dynamic offsets do not count, because a shader cannot tell.
#[must_use]
pub const fn shortfall(given: &GroupEntry<'_>, needed: &GroupEntry<'_>) -> Option<Shortfall> {
    let is_served = serves(given.resource, needed.resource);
    let may_be_served = serves(needed.resource, given.resource)
        && !matches!(given.resource, Resource::StorageTexture { .. });
    if !is_served && !may_be_served {
        return Some(Shortfall::Kind);
    }
    match (given.count, needed.count) {
        (None, None) => {}
        (Some(given), Some(needed)) if given >= needed => {}
        _ => return Some(Shortfall::Count),
    }
    if let Resource::Buffer {
        min_size: given, ..
    } = given.resource
        && let Resource::Buffer {
            min_size: needed, ..
        } = needed.resource
        && given != 0
        && given < needed
    {
        return Some(Shortfall::Size { given, needed });
    }
    let hidden = needed.visibility.without(given.visibility);
    if !hidden.is_empty() {
        return Some(Shortfall::Hidden(hidden));
    }
    if is_served {
        None
    } else {
        Some(Shortfall::Filtering)
    }
}

/// The resource that serves the users of both `a` and `b`, if there is one.
#[must_use]
pub fn serving_both(a: Resource, b: Resource) -> Option<Resource> {
    let (mut both, other) = if serves(a, b) { (a, b) } else { (b, a) };
    if let Resource::Buffer {
        dynamic_offset,
        min_size,
        ..
    } = &mut both
        && let Resource::Buffer {
            dynamic_offset: is_dynamic,
            min_size: size,
            ..
        } = other
    {
        *dynamic_offset |= is_dynamic;
        *min_size = size.max(*min_size);
    }
    serves(both, other).then_some(both)
}

/// Whether `given` is of the kind of `needed`, or of the one other kind that can stand in for it.
const fn serves(given: Resource, needed: Resource) -> bool {
    let mut stand_in = needed;
    match &mut stand_in {
        Resource::Sampler(kind @ SamplerKind::Filtering) => *kind = SamplerKind::NonFiltering,
        Resource::Texture {
            sample: sample @ SampleKind::UnfilterableFloat,
            ..
        } => *sample = SampleKind::Float,
        // wgpu has no such rule for a texture that is only read.
        Resource::StorageTexture {
            access: access @ Access::WriteOnly,
            ..
        } => *access = Access::ReadWrite,
        _ => {}
    }
    kind(given) == kind(needed) || kind(given) == kind(stand_in)
}

/// A number that a `const fn` can compare. A buffer's size and dynamic offset are left out.
const fn kind(resource: Resource) -> u32 {
    u32::from_le_bytes(match resource {
        Resource::Buffer { kind, .. } => [0, kind as u8, 0, 0],
        Resource::Sampler(kind) => [1, kind as u8, 0, 0],
        Resource::Texture {
            sample,
            dimension,
            multisampled,
        } => [2, sample as u8, dimension as u8, multisampled as u8],
        Resource::StorageTexture {
            access,
            format,
            dimension,
        } => [3, access as u8, format as u8, dimension as u8],
        Resource::ExternalTexture => [4, 0, 0, 0],
        Resource::AccelerationStructure { vertex_return } => [5, vertex_return as u8, 0, 0],
    })
}
