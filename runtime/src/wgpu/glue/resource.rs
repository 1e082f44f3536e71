//! The caller's resources for a group, kept so that its bind group can be made again.

use alloc::collections::BTreeMap;
use alloc::string::ToString as _;
use alloc::vec::Vec;

use super::Error;
use super::error::refuse;
use super::plan::Plan;
use super::wgpu::{self, BindingResource};

/// By binding.
pub(super) type Resources = BTreeMap<u32, Resource>;

/// A `wgpu::BindingResource` that owns its handles.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Resource {
    Buffer(Range),
    Buffers(Vec<Range>),
    Sampler(wgpu::Sampler),
    Samplers(Vec<wgpu::Sampler>),
    View(wgpu::TextureView),
    Views(Vec<wgpu::TextureView>),
    Structure(wgpu::Tlas),
    Structures(Vec<wgpu::Tlas>),
    External(wgpu::ExternalTexture),
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Range {
    buffer: wgpu::Buffer,
    offset: u64,
    size: Option<wgpu::BufferSize>,
}

impl Range {
    fn new(binding: &wgpu::BufferBinding<'_>) -> Self {
        Self {
            buffer: binding.buffer.clone(),
            offset: binding.offset,
            size: binding.size,
        }
    }

    fn binding(&self) -> wgpu::BufferBinding<'_> {
        wgpu::BufferBinding {
            buffer: &self.buffer,
            offset: self.offset,
            size: self.size,
        }
    }
}

/// A [`Resource`] with the slice of references that wgpu wants of an array.
pub(super) enum Lent<'a> {
    Single(BindingResource<'a>),
    Buffers(Vec<wgpu::BufferBinding<'a>>),
    Samplers(Vec<&'a wgpu::Sampler>),
    Views(Vec<&'a wgpu::TextureView>),
    Structures(Vec<&'a wgpu::Tlas>),
}

impl Resource {
    fn new(resource: &BindingResource<'_>) -> Option<Self> {
        fn cloned<T: Clone>(all: &[&T]) -> Vec<T> {
            all.iter().copied().cloned().collect()
        }
        Some(match *resource {
            BindingResource::Buffer(ref one) => Self::Buffer(Range::new(one)),
            BindingResource::BufferArray(all) => {
                Self::Buffers(all.iter().map(Range::new).collect())
            }
            BindingResource::Sampler(one) => Self::Sampler(one.clone()),
            BindingResource::SamplerArray(all) => Self::Samplers(cloned(all)),
            BindingResource::TextureView(one) => Self::View(one.clone()),
            BindingResource::TextureViewArray(all) => Self::Views(cloned(all)),
            BindingResource::AccelerationStructure(one) => Self::Structure(one.clone()),
            BindingResource::AccelerationStructureArray(all) => Self::Structures(cloned(all)),
            BindingResource::ExternalTexture(one) => Self::External(one.clone()),
            _ => return None,
        })
    }

    pub(super) fn lend(&self) -> Lent<'_> {
        match self {
            Self::Buffer(one) => Lent::Single(BindingResource::Buffer(one.binding())),
            Self::Buffers(all) => Lent::Buffers(all.iter().map(Range::binding).collect()),
            Self::Sampler(one) => Lent::Single(BindingResource::Sampler(one)),
            Self::Samplers(all) => Lent::Samplers(all.iter().collect()),
            Self::View(one) => Lent::Single(BindingResource::TextureView(one)),
            Self::Views(all) => Lent::Views(all.iter().collect()),
            Self::Structure(one) => Lent::Single(BindingResource::AccelerationStructure(one)),
            Self::Structures(all) => Lent::Structures(all.iter().collect()),
            Self::External(one) => Lent::Single(BindingResource::ExternalTexture(one)),
        }
    }
}

impl Lent<'_> {
    pub(super) fn resource(&self) -> BindingResource<'_> {
        match self {
            Self::Single(resource) => resource.clone(),
            Self::Buffers(all) => BindingResource::BufferArray(all),
            Self::Samplers(all) => BindingResource::SamplerArray(all),
            Self::Views(all) => BindingResource::TextureViewArray(all),
            Self::Structures(all) => BindingResource::AccelerationStructureArray(all),
        }
    }
}

/// Checks the caller's entries for a group, and keeps those that its layout has.
///
/// The others are bindings that this pipeline does not use, as a fallback or an edit may not.
pub(super) fn keep(
    plan: &Plan,
    index: u32,
    given: &[wgpu::BindGroupEntry<'_>],
) -> Result<Resources, Error> {
    let mut kept = Resources::new();
    let Some(group) = plan.groups.get(&index) else {
        return Ok(kept);
    };
    for wgpu::BindGroupEntry { binding, resource } in given {
        match group.entries.get(binding) {
            None if group.opaque.is_none() => continue,
            Some(entry) if !entry.is_own() => refuse!(
                Resource,
                plan.label,
                "group {index} holds {entry}, and a resource was given for that binding too. Leave \
                 it out, or use the option {} to free the binding.",
                entry.option()
            ),
            _ => {}
        }
        let Some(resource) = Resource::new(resource) else {
            refuse!(
                Resource,
                plan.label,
                "the resource for binding {binding} of group {index} is of a kind that \
                 vertex-pull does not know. Put it in a bind group of your own."
            );
        };
        if kept.insert(*binding, resource).is_some() {
            refuse!(
                Resource,
                plan.label,
                "two resources were given for binding {binding} of group {index}. Remove one."
            );
        }
    }
    let missing: Vec<_> = (group.entries.iter())
        .filter(|(binding, entry)| entry.is_own() && !kept.contains_key(binding))
        .map(|(_, entry)| entry.to_string())
        .collect();
    if !missing.is_empty() {
        refuse!(
            Resource,
            plan.label,
            "the bindings make group {index}, which also holds {}. Give every resource of that \
             group to `Program::bindings().group({index}, ..)`.",
            missing.join(", ")
        );
    }
    Ok(kept)
}
