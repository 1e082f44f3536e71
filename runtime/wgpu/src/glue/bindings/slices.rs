//! The slices that bindings hold, one for each slot.

use alloc::vec::Vec;
use core::num::NonZeroU64;

use vertex_pull_runtime::__private::SlotAccess::{Native, Storage, Texture, WritableStorage};

use super::super::data::slice::{Memory, Slice};
use super::super::programs::group::Content;
use super::super::programs::program::{Program, buffer_usage};
use super::super::{error::Error, wgpu};
use crate::draws::plan::DrawPlan;
use crate::draws::ranges::{BoundRange, check_count};
use crate::refusal::{FromRefusal as _, Refusal, refuse};

/// Both lists have an item for each slot. An unused slot has `None`.
#[derive(Debug, Default)]
pub(crate) struct BoundSlices {
    pub(crate) memories: Vec<Option<Memory>>,
    pub(crate) ranges: Vec<Option<BoundRange>>,
}

impl BoundSlices {
    /// Checks a slice for each slot. An unused slot accepts any slice, and does not keep it.
    pub(crate) fn new<'s>(
        plan: &DrawPlan,
        slices: &[impl Into<Slice<'s>> + Copy],
    ) -> Result<Self, Refusal> {
        check_count(plan, slices.len())?;
        let mut bound = Self::default();
        for (index, (&slice, slot)) in slices.iter().zip(&plan.slots).enumerate() {
            let is_used = slot.access.is_some();
            let range = is_used.then(|| check(plan, index, slice.into()));
            bound.ranges.push(range.transpose()?);
            let memory = is_used.then(|| slice.into().memory.cloned());
            bound.memories.push(memory);
        }
        Ok(bound)
    }

    pub(crate) fn get(&self, slot: usize) -> Option<(&Memory, BoundRange)> {
        self.memories[slot].as_ref().zip(self.ranges[slot])
    }

    pub(crate) fn resource(&self, slot: usize) -> Option<wgpu::BindingResource<'_>> {
        Some(match self.get(slot)? {
            (Memory::Buffer(buffer), range) => buffer_resource(buffer, range),
            (Memory::Texture(view), _) => wgpu::BindingResource::TextureView(view),
        })
    }
}

fn buffer_resource(buffer: &wgpu::Buffer, range: BoundRange) -> wgpu::BindingResource<'_> {
    wgpu::BindingResource::Buffer(wgpu::BufferBinding {
        buffer,
        offset: range.start - range.lead,
        size: NonZeroU64::new((range.lead + range.size()).next_multiple_of(4)),
    })
}

fn check(plan: &DrawPlan, index: usize, slice: Slice<'_>) -> Result<BoundRange, Refusal> {
    let Slice { memory, start, end } = slice;
    let access = plan.slots[index].access;
    let (usage, verb) = match access {
        Some(Native) => ("VERTEX", "fetched natively"),
        _ => ("STORAGE", "bound as a storage buffer"),
    };
    match (memory, access) {
        (Memory::Buffer(_), Some(Texture)) => refuse!(
            Buffer(plan.label),
            "buffer {index} is pulled from a texture, but a `wgpu::Buffer` was given. Make it with \
             this program's `upload`, which serves every fetch."
        ),
        (Memory::Texture(_), Some(Native | Storage | WritableStorage)) => refuse!(
            Buffer(plan.label),
            "buffer {index} is {verb}, but the upload given is a texture. Make it with this \
             program's `upload`, for slot {index}."
        ),
        (Memory::Buffer(buffer), _) if !buffer.usage().contains(buffer_usage(access)) => refuse!(
            Buffer(plan.label),
            "buffer {index} is {verb}, but lacks the usage `{usage}`. Create it with \
             `Program::buffer_usages()`."
        ),
        _ => BoundRange::new(plan, index, start..end, memory.size()),
    }
}

impl Program {
    /// The pulled buffers' entries, for a bind group that you make and set yourself.
    ///
    /// Takes one slice for each slot, and checks them as [`Self::bind`] does. There is no entry
    /// for the parameters, nor for a buffer that is fetched natively.
    ///
    /// # Errors
    ///
    /// As [`Self::bind`], and if a slice starts where only a base offset could reach.
    pub fn bind_group_entries<'a>(
        &self,
        buffers: &[wgpu::BufferSlice<'a>],
    ) -> Result<Vec<wgpu::BindGroupEntry<'a>>, Error> {
        let bound = BoundSlices::new(&self.plan().draw, buffers).map_err(Error::new)?;
        let mut entries = Vec::new();
        for entry in self.plan().entries() {
            if let Content::Slot(index) = entry.content
                && let Some(range) = bound.ranges[index]
            {
                if range.lead > 0 {
                    refuse!(
                        Buffer(self.plan().label),
                        "the slice for buffer {index} starts at byte {}, which takes a base \
                         offset, and an entry cannot carry one. Use `Program::bind`.",
                        range.start
                    );
                }
                entries.push(wgpu::BindGroupEntry {
                    binding: entry.layout.binding,
                    resource: buffer_resource(buffers[index].buffer(), range),
                });
            }
        }
        Ok(entries)
    }
}
