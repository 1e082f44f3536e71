//! The slice that bindings hold for one slot, checked.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::num::NonZeroU64;

use vertex_pull_runtime::__private::SlotAccess::{Native, Storage, Texture, WritableStorage};

use super::super::data::memory::Memory;
use super::super::data::slice::{Origin, Slice};
use super::super::data::slices::{Slices, each};
use super::super::data::source::{Elements, Held, Source};
use super::super::programs::draw_plan::DrawPlan;
use super::super::programs::pool_layout::PoolLayout;
use super::super::programs::program::buffer_usage;
use super::super::{version, wgpu};
use super::ranges::{BoundRange, check_count};
use crate::error::{Error, refuse};

/// An item for each slot. An unused slot has `None`.
pub(crate) type BoundSlots = Vec<Option<BoundSlot>>;

#[derive(Debug)]
pub(crate) struct BoundSlot {
    origin: Origin,
    /// The end that the slice named.
    asked_end: Option<u64>,
    pub(crate) held: Held,
    pub(crate) range: BoundRange,
    /// The elements in the range that hold data.
    pub(crate) elements: u64,
}

/// Checks a slice for each slot. An unused slot accepts any slice, and does not keep it.
pub(crate) fn bind_slots(plan: &DrawPlan, slices: &dyn Slices) -> Result<BoundSlots, Error> {
    check_count(&plan.label, plan.slots.len(), each(slices).count())?;
    let slots = each(slices).enumerate().map(|(index, slice)| {
        let is_used = plan.slots[index].access.is_some();
        let bound = is_used.then(|| {
            check_elements(plan, index, slice)?;
            BoundSlot::new(plan, index, slice)
        });
        bound.transpose()
    });
    slots.collect()
}

impl BoundSlot {
    /// `slice` as it is now.
    pub(crate) fn new(plan: &DrawPlan, index: usize, slice: Slice<'_>) -> Result<Self, Error> {
        let slot = &plan.slots[index];
        let (origin, held) = match slice.origin {
            Origin::Buffer(buffer) => (Origin::Buffer(buffer.clone()), Held::of(buffer)),
            Origin::Source(source) => (Origin::Source(source.clone()), source.now()),
        };
        check_memory(plan, index, &held)?;
        let size = held.memory.as_ref().size();
        // All the room is bound, so that the bind group stays until the data moves. Room that is left
        // over from larger data is bound only as far as the device can.
        let bindable = slice.start.saturating_add(plan.max_slot_size(index));
        let end = match slice.end {
            Some(end) => end,
            None if held.claimed <= bindable => size.min(bindable),
            None => size,
        };
        let range = BoundRange::new(plan, index, slice.start..end, size)?;
        Ok(Self {
            origin,
            asked_end: slice.end,
            elements: slot.elements(end.min(held.len).saturating_sub(slice.start)),
            held,
            range,
        })
    }

    /// The slice that was bound.
    #[inline]
    pub(crate) fn slice(&self) -> Slice<'_> {
        Slice {
            origin: match &self.origin {
                Origin::Buffer(buffer) => Origin::Buffer(buffer),
                Origin::Source(source) => Origin::Source(source),
            },
            start: self.range.start,
            end: self.asked_end,
        }
    }

    #[inline]
    pub(crate) fn source(&self) -> Option<&Arc<dyn Source>> {
        match &self.origin {
            Origin::Buffer(_) => None,
            Origin::Source(source) => Some(source),
        }
    }

    /// Whether `slice` is of the same `Vertices`, pool or buffer.
    #[inline]
    pub(crate) fn has_origin_of(&self, slice: Slice<'_>) -> bool {
        match slice.origin {
            Origin::Buffer(buffer) => self.buffer() == Some(buffer),
            Origin::Source(source) => self.source().is_some_and(|it| Arc::ptr_eq(it, source)),
        }
    }

    /// Whether `slice` is the one that was bound. `vertices.slice(..)` follows the vertices and a slice
    /// of `vertices.buffer()` does not, so those two count as different.
    pub(crate) fn is(&self, slice: Slice<'_>) -> bool {
        self.has_origin_of(slice)
            && self.source().is_some() == matches!(slice.origin, Origin::Source(_))
            && (self.range.start, self.asked_end) == (slice.start, slice.end)
    }

    /// Whether one bind group serves both.
    pub(crate) fn binds_like(&self, other: &Self) -> bool {
        (self.range, &self.held.memory) == (other.range, &other.held.memory)
            && self.held.companion == other.held.companion
    }

    pub(crate) fn buffer(&self) -> Option<&wgpu::Buffer> {
        match &self.held.memory {
            Memory::Buffer(buffer) => Some(buffer),
            Memory::Texture(_) => None,
        }
    }

    pub(crate) fn resource(&self) -> wgpu::BindingResource<'_> {
        match &self.held.memory {
            Memory::Buffer(buffer) => buffer_resource(buffer, self.range),
            Memory::Texture(view) => wgpu::BindingResource::TextureView(view),
        }
    }

    pub(crate) fn companion(&self) -> Option<wgpu::BindingResource<'_>> {
        Some(match self.held.companion.as_ref()? {
            Memory::Buffer(buffer) => buffer.as_entire_binding(),
            Memory::Texture(view) => wgpu::BindingResource::TextureView(view),
        })
    }

    /// What a message calls the slot `index`: by the Rust type of the data, or else of the layout.
    pub(crate) fn name<'a>(&self, plan: &'a DrawPlan, index: usize) -> SlotName<'a> {
        let own = self.source().map(|source| source.description().name);
        SlotName(index, own.unwrap_or(plan.slots[index].layout.owner()))
    }
}

pub(crate) struct SlotName<'a>(usize, &'a str);

impl fmt::Display for SlotName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self(index, "") => write!(f, "buffer {index}"),
            Self(index, name) => write!(f, "buffer {index} (`{name}`)"),
        }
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

fn check_memory(plan: &DrawPlan, index: usize, held: &Held) -> Result<(), Error> {
    let slot = &plan.slots[index];
    let (usage, verb) = match slot.access {
        Some(Native) => ("VERTEX", "fetched natively"),
        Some(WritableStorage) => ("STORAGE", "stored to"),
        _ => ("STORAGE", "bound as a storage buffer"),
    };
    let is_texture = matches!(held.memory, Memory::Texture(_));
    let is_bindable = |indices: &Memory| indices.as_ref().size() <= slot.max_size(&plan.limits);
    match (&held.memory, slot.access) {
        _ if slot.pool.is_some() && is_texture != (slot.access == Some(Texture)) => {
            refuse_pool(plan, index, "the pool given has another fetch")
        }
        _ if slot.reads_indices && !held.companion.as_ref().is_some_and(is_bindable) => {
            refuse_pool(
                plan,
                index,
                "the shader reads the pool's indices, but the pool was made for a program that does not",
            )
        }
        _ if plan.placed == Some(index)
            && plan.cluster_corners.is_some()
            && held.companion.is_none() =>
        {
            refuse!(
                Buffer(plan.label),
                "the shader has `merge_placements`, but what was given for buffer {index} has no \
                 clusters. Make `Placements` with this program."
            )
        }
        (Memory::Buffer(_), Some(Texture)) => refuse!(
            Buffer(plan.label),
            "buffer {index} is pulled from a texture, but a `wgpu::Buffer` was given. Upload the \
             data with `Vertices::new` or `Vertices::for_slot`, which work with every fetch."
        ),
        (Memory::Texture(_), Some(Native | Storage | WritableStorage)) => refuse!(
            Buffer(plan.label),
            "buffer {index} is {verb}, but the `Vertices` given are in a texture. Create them with \
             `Vertices::for_slot`, with this program and slot {index}."
        ),
        (Memory::Buffer(buffer), access) if !buffer.usage().contains(buffer_usage(access)) => {
            refuse!(
                Buffer(plan.label),
                "buffer {index} is {verb}, but lacks the usage `{usage}`. Create it with \
                 `Program::buffer_usages()`."
            )
        }
        (Memory::Buffer(buffer), Some(Native))
            if buffer.size() == 0 && !version::SETS_EMPTY_SLICES =>
        {
            refuse!(
                Buffer(plan.label),
                "buffer {index} has 0 bytes, and this version of wgpu cannot set such a vertex \
                 buffer. Create it with at least 4."
            )
        }
        _ => Ok(()),
    }
}

/// Checks that the slice has what the shader reads in that slot, as far as its origin knows.
fn check_elements(plan: &DrawPlan, index: usize, slice: Slice<'_>) -> Result<(), Error> {
    let slot = &plan.slots[index];
    let (name, elements) = match slice.origin {
        Origin::Buffer(_) => ("", &Elements::Unknown),
        Origin::Source(source) => (source.description().name, &source.description().elements),
    };
    match (&slot.pool, elements) {
        (None, Elements::Unknown) => Ok(()),
        (None, Elements::Of(given)) => {
            // Types with equal formats differ only in their locations and their names.
            let is_foreign = given.owner() != slot.layout.owner() && *given != slot.layout;
            let home = plan.slots.iter().position(|it| it.layout == *given);
            match (slot.layout.misreading(given), home.filter(|_| is_foreign)) {
                (None, None) => Ok(()),
                (_, Some(home)) => refuse!(
                    Buffer(plan.label),
                    "`Vertices<{name}>` were given for buffer {index}, but they have the layout of \
                     buffer {home}. Give the slices in the order of the slots."
                ),
                (Some(misreading), None) => refuse!(
                    Buffer(plan.label),
                    "`Vertices<{name}>` were given for buffer {index}, but {misreading}. Bind them \
                     with the program that they were made for, and in the order of its slots."
                ),
            }
        }
        (None, Elements::Pool(_)) => refuse!(
            Buffer(plan.label),
            "a pool was given for buffer {index}, where the shader has none. Give the slices in \
             the order of the slots, or declare the buffer as `pool(..)`."
        ),
        (Some(layouts), Elements::Pool(given)) if PoolLayout::are_among(layouts, given) => Ok(()),
        (Some(_), Elements::Pool(_)) => refuse_pool(
            plan,
            index,
            "the pool given lacks a layout that the shader lists",
        ),
        (Some(_), _) => refuse_pool(plan, index, "the slice given is not from `Pool::slice`"),
    }
}

fn refuse_pool(plan: &DrawPlan, index: usize, fault: &str) -> Result<(), Error> {
    refuse!(
        Buffer(plan.label),
        "buffer {index} is a pool, and {fault}. Make the pool with `Pool::new` and this program."
    );
}
