//! The slices that bindings hold, one for each slot.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::num::NonZeroU64;

use vertex_pull_runtime::__private::SlotAccess::{Native, Storage, Texture, WritableStorage};

use super::super::data::bound_pool::BoundPool;
use super::super::data::memory::Memory;
use super::super::data::slice::Slice;
use super::super::programs::draw_plan::DrawPlan;
use super::super::programs::program::buffer_usage;
use super::super::{version, wgpu};
use super::ranges::{BoundRange, check_count, check_per_mesh};
use crate::error::{Error, refuse};

/// Each list has an item for each slot. An unused slot has `None`.
#[derive(Debug, Default)]
pub(crate) struct BoundSlices {
    pub(crate) memories: Vec<Option<Memory>>,
    pub(crate) ranges: Vec<Option<BoundRange>>,
    pools: Vec<Option<Arc<dyn BoundPool>>>,
}

impl BoundSlices {
    /// Checks a slice for each slot. An unused slot accepts any slice, and does not keep it.
    pub(crate) fn new<'s>(
        plan: &DrawPlan,
        slices: &[impl Into<Slice<'s>> + Copy],
    ) -> Result<Self, Error> {
        check_count(plan, slices.len())?;
        let mut bound = Self::default();
        for (index, (&slice, slot)) in slices.iter().zip(&plan.slots).enumerate() {
            let is_used = slot.access.is_some();
            let range = is_used.then(|| check(plan, index, slice.into()));
            bound.ranges.push(range.transpose()?);
            let memory = is_used.then(|| slice.into().memory.cloned());
            bound.memories.push(memory);
            bound
                .pools
                .push(slice.into().pool.filter(|_| is_used).cloned());
        }
        Ok(bound)
    }

    pub(crate) fn get(&self, slot: usize) -> Option<(&Memory, BoundRange)> {
        self.memories[slot].as_ref().zip(self.ranges[slot])
    }

    /// Whether `slot` holds this memory of a pool, or like `pool` holds none.
    pub(crate) fn has_pool(&self, slot: usize, pool: Option<&Arc<dyn BoundPool>>) -> bool {
        match (&self.pools[slot], pool) {
            (Some(bound), Some(given)) => Arc::ptr_eq(bound, given),
            (bound, given) => bound.is_none() && given.is_none(),
        }
    }

    /// Sends the new meshes of the pools, unless a pool has outgrown the slices.
    pub(crate) fn flush_pools(&self, plan: &DrawPlan) -> Result<(), Error> {
        for (index, pool) in self.pools.iter().enumerate() {
            let Some(pool) = pool else { continue };
            let Some(id_count) = pool.flush() else {
                refuse!(
                    Buffer(plan.label),
                    "the pool in buffer {index} has grown since it was bound. Call \
                     `Bindings::rebind` after inserting meshes."
                );
            };
            // The pool that is drawn is a vertex buffer, so it comes before any accessor's.
            if self.pools[..index].iter().all(Option::is_none) {
                check_per_mesh(plan, &self.ranges, id_count)?;
            }
        }
        Ok(())
    }

    pub(crate) fn pool_indices(&self, slot: usize) -> Option<wgpu::BindingResource<'_>> {
        Some(match self.pools[slot].as_ref()?.readable_indices()? {
            Memory::Buffer(buffer) => buffer.as_entire_binding(),
            Memory::Texture(view) => wgpu::BindingResource::TextureView(view),
        })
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

fn check(plan: &DrawPlan, index: usize, slice: Slice<'_>) -> Result<BoundRange, Error> {
    check_pool(plan, index, slice)?;
    let Slice {
        memory, start, end, ..
    } = slice;
    let access = plan.slots[index].access;
    let (usage, verb) = match access {
        Some(Native) => ("VERTEX", "fetched natively"),
        _ => ("STORAGE", "bound as a storage buffer"),
    };
    match (memory, access) {
        (Memory::Buffer(_), Some(Texture)) => refuse!(
            Buffer(plan.label),
            "buffer {index} is pulled from a texture, but a `wgpu::Buffer` was given. Upload the \
             data with `Vertices::new` or `Vertices::for_slot`, which work with every fetch."
        ),
        (Memory::Texture(_), Some(Native | Storage | WritableStorage)) => refuse!(
            Buffer(plan.label),
            "buffer {index} is {verb}, but the `Vertices` given are in a texture. Create them \
             with this program, for slot {index}."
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

/// Checks that a pool is given where the shader has one, and only there.
fn check_pool(plan: &DrawPlan, index: usize, slice: Slice<'_>) -> Result<(), Error> {
    let slot = &plan.slots[index];
    let is_texture = matches!(slice.memory, Memory::Texture(_));
    let is_bindable = |indices: &Memory| indices.as_ref().size() <= slot.max_size(&plan.limits);
    let fault = match (&slot.pool, slice.pool) {
        (None, None) => return Ok(()),
        (None, Some(_)) => refuse!(
            Buffer(plan.label),
            "a pool was given for buffer {index}, where the shader has none. Give the slices in \
             the order of the slots, or declare the buffer as `pool(..)`."
        ),
        (Some(_), None) => "the slice given is not from `Pool::slice`",
        (Some(layouts), Some(pool)) if layouts != pool.layouts() => {
            "the pool given has other layouts, or has them in another order"
        }
        _ if is_texture != (slot.access == Some(Texture)) => "the pool given has another fetch",
        (_, Some(pool))
            if slot.reads_indices && !pool.readable_indices().is_some_and(is_bindable) =>
        {
            "the shader reads the pool's indices, but the pool was made for a program that does \
             not"
        }
        _ => return Ok(()),
    };
    refuse!(
        Buffer(plan.label),
        "buffer {index} is a pool, and {fault}. Make the pool with `Pool::new` and this program."
    );
}
