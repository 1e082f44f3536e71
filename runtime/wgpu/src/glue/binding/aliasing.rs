//! Finding a buffer or a texture view that stands at two bindings which cannot share it.
//!
//! A buffer that a shader writes cannot be bound read-only as well, whatever the ranges. Two
//! writable bindings of one buffer work natively, but a browser refuses them if they overlap.
//! wgpu finds these only when the pass has ended, where no error scope of ours can catch them.

use alloc::vec::Vec;
use alloc::{format, string::String};
use core::ops::Range;

use super::super::programs::compatible::buffer_type;
use super::super::programs::group::PlannedEntry;
use super::super::programs::plan::Plan;
use super::super::wgpu::BufferBindingType::Storage;
use super::super::wgpu::{self};
use super::bound_slot::BoundSlots;
use super::resource::{BufferRange, OwnedResource, UserResources};
use super::resource_checks::bound_size;
use crate::error::{Error, refuse};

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
    slots: &'a BoundSlots,
    groups: impl IntoIterator<Item = (u32, &'a UserResources)>,
) -> Result<(), Error> {
    let mut uses: Vec<(&wgpu::Buffer, BufferUse, Place<'_>)> = Vec::new();
    let mut views = Vec::new();
    for (slot, bound) in slots.iter().enumerate() {
        if let Some(bound) = bound
            && let Some(buffer) = bound.buffer()
        {
            let is_writable = plan.draw.slots[slot].is_stored_to();
            let bytes = Some(bound.range.binding());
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
                let bytes = binding.offset..binding.offset.saturating_add(bound_size(&binding));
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
) -> Result<(), Error> {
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

/// How a buffer is bound.
#[derive(Clone, Debug)]
struct BufferUse {
    is_writable: bool,
    /// The bytes of the binding. `None` if a dynamic offset moves them.
    bytes: Option<Range<u64>>,
}

/// Checks two uses of the same buffer. `names` gives what a message calls each.
fn check_pair(
    label: &str,
    [a, b]: [&BufferUse; 2],
    is_browser: bool,
    names: &dyn Fn() -> [String; 2],
) -> Result<(), Error> {
    if a.is_writable != b.is_writable {
        let [a, b] = names();
        refuse!(
            Buffer(label),
            "{a} and {b} are the same `wgpu::Buffer`, but only one of them is writable, and wgpu \
             forbids that whatever the ranges. Use two buffers, or read through the writable \
             binding: a `load` and a `store` accessor can share one slot."
        );
    }
    if let (Some(first), Some(second)) = (&a.bytes, &b.bytes)
        && is_browser
        && a.is_writable
        && first.start < second.end
        && second.start < first.end
    {
        let [a, b] = names();
        refuse!(
            Buffer(label),
            "{a} and {b} write to the same `wgpu::Buffer` through bindings of bytes {first:?} and \
             {second:?}, and browsers forbid that overlap. A binding starts at a multiple of \
             `min_storage_buffer_offset_alignment`: start the later slice at one, or use two buffers."
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    // The device tests have no browser.
    #[test]
    fn writable_bindings_may_overlap_only_natively() {
        let check = |second: Range<u64>, is_browser| {
            let [a, b] = [0..100, second].map(|bytes| BufferUse {
                is_writable: true,
                bytes: Some(bytes),
            });
            check_pair("job.wgsl", [&a, &b], is_browser, &|| {
                ["buffer 0", "buffer 1"].map(String::from)
            })
        };
        assert_eq!(check(0..200, false), Ok(()));
        assert_eq!(check(100..200, true), Ok(()));
        let error = check(0..200, true).expect_err("a browser refuses the overlap");
        assert_eq!(error.kind(), crate::error::ErrorKind::Buffer);
        let message = alloc::format!("{error}");
        assert!(message.contains("buffer 0 and buffer 1"), "{message}");
        assert!(message.contains("bytes 0..100 and 0..200"), "{message}");
    }
}
