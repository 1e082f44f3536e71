//! The slices that bindings hold, one for each slot.

use alloc::vec::Vec;
use core::num::NonZeroU64;

use vertex_pull_runtime::__private::SlotAccess::{Native, Storage, Texture, WritableStorage};

use super::super::data::slice::{Memory, Slice};
use super::super::{programs::program::buffer_usage, version, wgpu};
use crate::draws::plan::DrawPlan;
use crate::draws::ranges::{BoundRange, check_count};
use crate::refusal::{Refusal, refuse};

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

pub(crate) fn buffer_resource(
    buffer: &wgpu::Buffer,
    range: BoundRange,
) -> wgpu::BindingResource<'_> {
    let bytes = range.binding();
    wgpu::BindingResource::Buffer(wgpu::BufferBinding {
        buffer,
        offset: bytes.start,
        size: NonZeroU64::new(bytes.end - bytes.start),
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
        (_, Some(Native)) if memory.size() == 0 && !version::SETS_EMPTY_SLICES => refuse!(
            Buffer(plan.label),
            "buffer {index} has 0 bytes, and this version of wgpu cannot set such a vertex buffer. \
             Create it with at least 4."
        ),
        _ => BoundRange::new(plan, index, start..end, memory.size()),
    }
}
