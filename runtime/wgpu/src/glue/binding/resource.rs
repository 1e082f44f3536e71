//! The user's resources for a group, kept so that its bind group can be made again.

use alloc::collections::BTreeMap;
use alloc::string::ToString as _;
use alloc::vec::Vec;

use super::super::programs::plan::Plan;
use super::super::wgpu::{self, BindingResource};
use super::resource_checks;
use crate::error::{Error, refuse};

/// By binding.
pub(crate) type UserResources = BTreeMap<u32, OwnedResource>;

/// A `wgpu::BindingResource` that owns its handles.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum OwnedResource {
    Buffer(BufferRange),
    Buffers(Vec<BufferRange>),
    Sampler(wgpu::Sampler),
    Samplers(Vec<wgpu::Sampler>),
    View(wgpu::TextureView),
    Views(Vec<wgpu::TextureView>),
    Structure(wgpu::Tlas),
    Structures(Vec<wgpu::Tlas>),
    External(wgpu::ExternalTexture),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct BufferRange(wgpu::Buffer, u64, Option<wgpu::BufferSize>);

impl BufferRange {
    fn new(binding: &wgpu::BufferBinding<'_>) -> Self {
        Self(binding.buffer.clone(), binding.offset, binding.size)
    }

    pub(crate) fn binding(&self) -> wgpu::BufferBinding<'_> {
        let Self(ref buffer, offset, size) = *self;
        wgpu::BufferBinding {
            buffer,
            offset,
            size,
        }
    }
}

/// An [`OwnedResource`] with the slice of references that wgpu takes for an array.
pub(crate) enum BorrowedResource<'a> {
    Single(BindingResource<'a>),
    Buffers(Vec<wgpu::BufferBinding<'a>>),
    Samplers(Vec<&'a wgpu::Sampler>),
    Views(Vec<&'a wgpu::TextureView>),
    Structures(Vec<&'a wgpu::Tlas>),
}

impl OwnedResource {
    fn new(resource: &BindingResource<'_>) -> Option<Self> {
        fn cloned<T: Clone>(all: &[&T]) -> Vec<T> {
            all.iter().copied().cloned().collect()
        }
        Some(match *resource {
            BindingResource::Buffer(ref one) => Self::Buffer(BufferRange::new(one)),
            BindingResource::BufferArray(all) => {
                Self::Buffers(all.iter().map(BufferRange::new).collect())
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

    pub(crate) fn buffers(&self) -> &[BufferRange] {
        match self {
            Self::Buffer(one) => core::slice::from_ref(one),
            Self::Buffers(all) => all,
            _ => &[],
        }
    }

    pub(crate) fn borrow(&self) -> BorrowedResource<'_> {
        match self {
            Self::Buffer(one) => BorrowedResource::Single(BindingResource::Buffer(one.binding())),
            Self::Buffers(all) => {
                BorrowedResource::Buffers(all.iter().map(BufferRange::binding).collect())
            }
            Self::Sampler(one) => BorrowedResource::Single(BindingResource::Sampler(one)),
            Self::Samplers(all) => BorrowedResource::Samplers(all.iter().collect()),
            Self::View(one) => BorrowedResource::Single(BindingResource::TextureView(one)),
            Self::Views(all) => BorrowedResource::Views(all.iter().collect()),
            Self::Structure(one) => {
                BorrowedResource::Single(BindingResource::AccelerationStructure(one))
            }
            Self::Structures(all) => BorrowedResource::Structures(all.iter().collect()),
            Self::External(one) => BorrowedResource::Single(BindingResource::ExternalTexture(one)),
        }
    }
}

impl BorrowedResource<'_> {
    pub(crate) fn resource(&self) -> BindingResource<'_> {
        match self {
            Self::Single(resource) => resource.clone(),
            Self::Buffers(all) => BindingResource::BufferArray(all),
            Self::Samplers(all) => BindingResource::SamplerArray(all),
            Self::Views(all) => BindingResource::TextureViewArray(all),
            Self::Structures(all) => BindingResource::AccelerationStructureArray(all),
        }
    }
}

/// Checks the user's entries for a group, and keeps those that its layout has.
///
/// Other entries are ignored, because a fallback or an edited shader may use fewer bindings.
pub(crate) fn keep(
    plan: &Plan,
    index: u32,
    given: &[wgpu::BindGroupEntry<'_>],
) -> Result<UserResources, Error> {
    let mut kept = UserResources::new();
    let Some(group) = plan.groups.get(&index) else {
        return Ok(kept);
    };
    for wgpu::BindGroupEntry { binding, resource } in given {
        match group.entries.get(binding) {
            None if group.opaque.is_none() => continue,
            Some(entry) if !entry.belongs_to_user() => refuse!(
                Resource(plan.label),
                "group {index} holds {entry}, and a resource was given for that binding too. \
                 Leave the resource out, or use the option {} to free the binding.",
                entry.option()
            ),
            Some(entry) => {
                if let Some(fault) = resource_checks::fault(plan, index, &entry.layout, resource) {
                    refuse!(
                        Resource(plan.label),
                        "the resource for {entry} of group {index} {fault}."
                    );
                }
            }
            None => {}
        }
        let Some(resource) = OwnedResource::new(resource) else {
            refuse!(
                Resource(plan.label),
                "the resource for binding {binding} of group {index} is of a kind that \
                 vertex-pull does not know. Put it in a bind group of your own."
            );
        };
        if kept.insert(*binding, resource).is_some() {
            refuse!(
                Resource(plan.label),
                "two resources were given for binding {binding} of group {index}. Remove one."
            );
        }
    }
    let entries = group.entries.iter();
    let missing: Vec<_> = entries
        .filter(|(binding, entry)| entry.belongs_to_user() && !kept.contains_key(binding))
        .map(|(_, entry)| entry.to_string())
        .collect();
    if !missing.is_empty() {
        refuse!(
            Resource(plan.label),
            "the bindings create the bind group for group {index}, which also holds {}. Give \
             every resource of that group to `Program::bindings().group({index}, ..)`.",
            missing.join(", ")
        );
    }
    Ok(kept)
}
