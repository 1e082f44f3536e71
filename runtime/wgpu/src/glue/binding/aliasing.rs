//! Finding a buffer or a texture view that stands at two bindings which cannot share it.

use alloc::vec::Vec;
use alloc::{format, string::String};

use vertex_pull_runtime::__private::SlotAccess::WritableStorage;

use super::super::data::slice::Memory;
use super::super::programs::{compatible::buffer_type, group::PlannedEntry, plan::Plan};
use super::super::wgpu::{self, BufferBindingType::Storage};
use super::resource::{BufferRange, OwnedResource, UserResources};
use super::{resource_checks::bound_size, slices::BoundSlices};
use crate::draws::aliasing::{BufferUse, check_pair};
use crate::refusal::{Refusal, refuse};

enum Place<'a> {
    Slot(usize),
    Group(u32, &'a PlannedEntry),
}

impl Place<'_> {
    fn name(&self) -> String {
        match self {
            Self::Slot(slot) => format!("buffer {slot}"),
            Self::Group(group, entry) => format!("{entry} of group {group}"),
        }
    }
}

/// Checks the resources of these slices and of these groups against each other.
pub(crate) fn check<'a>(
    plan: &'a Plan,
    slices: &'a BoundSlices,
    groups: impl IntoIterator<Item = (u32, &'a UserResources)>,
) -> Result<(), Refusal> {
    let mut uses: Vec<(&wgpu::Buffer, BufferUse, Place<'_>)> = Vec::new();
    let mut views = Vec::new();
    for slot in 0..slices.ranges.len() {
        if let Some((Memory::Buffer(buffer), range)) = slices.get(slot) {
            let is_writable = plan.draw.slots[slot].access == Some(WritableStorage);
            let bytes = Some(range.binding());
            uses.push((buffer, BufferUse { is_writable, bytes }, Place::Slot(slot)));
        }
    }
    for (group, resources) in groups {
        for (number, resource) in resources {
            // A finished layout may have entries that the plan does not know.
            let Some(entry) = plan.groups[&group].entries.get(number) else {
                continue;
            };
            let ty = entry.layout.ty;
            if let OwnedResource::View(view) = resource {
                views.push((view, ty, Place::Group(group, entry)));
            }
            let is_writable = buffer_type(ty) == Some(Storage { read_only: false });
            for binding in resource.buffers().iter().map(BufferRange::binding) {
                let bytes = binding.offset..binding.offset + bound_size(&binding);
                let bytes = (!ty.has_dynamic_offset()).then_some(bytes);
                uses.push((
                    binding.buffer,
                    BufferUse { is_writable, bytes },
                    Place::Group(group, entry),
                ));
            }
        }
    }
    check_views(plan, &views)?;
    // Sorted, so that a large array of different buffers is not compared pair by pair.
    uses.sort_by_key(|it| it.0);
    for same in uses.chunk_by(|a, b| a.0 == b.0) {
        if !same.iter().any(|it| it.1.is_writable) {
            continue;
        }
        for (position, a) in same.iter().enumerate() {
            for b in &same[position + 1..] {
                let names = || [a.2.name(), b.2.name()];
                check_pair(&plan.label, [&a.1, &b.1], plan.is_browser, &names)?;
            }
        }
    }
    Ok(())
}

/// A view that a shader writes can be bound again only with the same access. Two views of one
/// texture may cover other levels or layers, which only wgpu knows.
fn check_views(
    plan: &Plan,
    views: &[(&wgpu::TextureView, wgpu::BindingType, Place<'_>)],
) -> Result<(), Refusal> {
    for (view, ty, place) in views {
        if let wgpu::BindingType::StorageTexture { access, .. } = ty
            && *access != wgpu::StorageTextureAccess::ReadOnly
            && let Some((.., other)) = views.iter().find(|it| it.0 == *view && it.1 != *ty)
        {
            refuse!(
                Resource(plan.label),
                "{} writes to a texture view that is also bound as {}, which wgpu forbids. Use \
                 two textures, or views of different mip levels.",
                place.name(),
                other.name()
            );
        }
    }
    Ok(())
}
