//! How many vertices and instances the buffers hold, whole or in the slices of one draw.

use alloc::vec::Vec;

use vertex_pull_runtime::__private::{PerIndex, SlotAccess::Native};
use vertex_pull_runtime::StepMode;

use super::super::data::slice::Slice;
use super::super::data::slices::{Slices, each};
use super::super::programs::draw_plan::DrawPlan;
use super::bound_slot::{BoundSlot, BoundSlots};
use super::ranges::{check_count, check_start};
use crate::error::{Count, Error, refuse};

const REMEDY: &str = "Add the option `base_offsets`.";

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reach {
    /// `None` if no buffer limits the index.
    pub(crate) limits: PerIndex<Option<Limit>>,
    /// What the draw must add to its indices to reach its slices.
    pub(crate) bases: PerIndex<u32>,
}

/// The shortest buffer of a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub(crate) slot: usize,
    pub(crate) elements: u64,
    /// The vertices or instances that those elements serve.
    pub(crate) count: u64,
}

impl Reach {
    /// The reach of the whole buffers. `plan` is that of the program that draws.
    #[inline]
    pub(crate) fn of(plan: &DrawPlan, slots: &BoundSlots) -> Result<Self, Error> {
        let mut reach = Self::default();
        for (index, slot) in used(plan, slots) {
            reach.add(plan, slots, index, slot.elements)?;
        }
        Ok(reach)
    }

    /// The reach of `slices`. Fills `skips` with the bytes that each slot's vertex buffer or base
    /// offset must skip. If no slot has either, `skips` stays empty.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn of_slices(
        plan: &DrawPlan,
        slots: &BoundSlots,
        slices: &dyn Slices,
        skips: &mut Vec<u64>,
    ) -> Result<Self, Error> {
        check_count(&plan.label, slots.len(), each(slices).count())?;
        let mut reach = Self::default();
        // Each base, with the first slot that asked for it.
        let mut agreed = PerIndex::<Option<(usize, u32)>>::default();
        for (index, slot) in used(plan, slots) {
            let planned = &plan.slots[index];
            let slice = slices.slot(index).unwrap_or(slot.slice());
            let end = end_within(plan, index, slot, slice)?;
            let held = end.min(slot.held.len).saturating_sub(slice.start);
            reach.add(plan, slots, index, planned.elements(held))?;

            let skipped = slice.start - slot.range.start;
            if planned.starts_anywhere {
                skips.resize(slots.len(), 0);
                skips[index] = skipped;
            } else if let Some((step, base)) = base_of(plan, index, slot, skipped)? {
                let (first, first_base) = agreed.get(step).unwrap_or((index, base));
                if first_base != base {
                    refuse!(
                        Buffer(plan.label),
                        "the slices for buffers {first} and {index} start at `{}` {first_base} and \
                         {base}, but one draw adds the same base to both. {REMEDY}",
                        builtin(step)
                    );
                }
                agreed.set(step, Some((index, base)));
                reach.bases.set(step, base);
            }
        }
        Ok(reach)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(
        &mut self,
        plan: &DrawPlan,
        slots: &BoundSlots,
        index: usize,
        elements: u64,
    ) -> Result<(), Error> {
        let planned = &plan.slots[index];
        let count = elements.saturating_mul(planned.divisor);
        match planned.step {
            // With a stride of 0, one element serves any number.
            Some(_) if elements == u64::MAX => {}
            Some(step) if self.limits.get(step).is_none_or(|it| count < it.count) => {
                let limit = Limit {
                    slot: index,
                    elements,
                    count,
                };
                self.limits.set(step, Some(limit));
            }
            None if planned.is_per_mesh => check_per_mesh(plan, slots, index, elements)?,
            _ => {}
        }
        Ok(())
    }
}

#[inline]
pub(crate) fn used<'s>(
    plan: &DrawPlan,
    slots: &'s BoundSlots,
) -> impl Iterator<Item = (usize, &'s BoundSlot)> {
    let pairs = plan.slots.iter().zip(slots).enumerate();
    pairs.filter_map(|(index, (planned, slot))| planned.access.and(Some((index, slot.as_ref()?))))
}

pub(crate) fn builtin(step: StepMode) -> &'static str {
    match step {
        StepMode::Vertex => "vertex_index",
        StepMode::Instance => "instance_index",
    }
}

/// Checks that a `per_mesh` buffer has an element for each mesh of the pool that is drawn.
fn check_per_mesh(
    plan: &DrawPlan,
    slots: &BoundSlots,
    index: usize,
    elements: u64,
) -> Result<(), Error> {
    let pool = plan.drawn_pool.and_then(|pool| slots[pool].as_ref());
    if let Some((pool, slot)) = pool.zip(slots[index].as_ref())
        && elements < pool.held.id_count.into()
    {
        refuse!(
            Buffer(plan.label),
            "the `per_mesh` {} holds {}, but the pool has a mesh with the id {}. Give the buffer an \
             element for every `Mesh::id`.",
            slot.name(plan, index),
            Count(elements, "element"),
            pool.held.id_count - 1
        );
    }
    Ok(())
}

/// Checks that `slice` is a part of what is bound, and returns its end.
#[cfg_attr(not(debug_assertions), inline(always))]
fn end_within(
    plan: &DrawPlan,
    index: usize,
    slot: &BoundSlot,
    slice: Slice<'_>,
) -> Result<u64, Error> {
    let bound = slot.range;
    let start = slice.start;
    let end = slice.end.unwrap_or(bound.end);
    if !slot.has_origin_of(slice) {
        refuse!(
            Buffer(plan.label),
            "the slice for {} is of another buffer than the one that is bound. Give the slices in \
             the order of the slots, or call `Bindings::rebind` first.",
            slot.name(plan, index)
        );
    }
    if start < bound.start || start > end || end > bound.end {
        refuse!(
            Buffer(plan.label),
            "the slice for {} is bytes {start}..{end}, and only {}..{} are bound. Bind a slice that \
             covers the data of every draw.",
            slot.name(plan, index),
            bound.start,
            bound.end
        );
    }
    if plan.slots[index].starts_anywhere {
        check_start(&plan.label, index, start)?;
    }
    Ok(end)
}

/// The base that skips so many bytes of a slot, or `None` if a draw's bases do not move the slot.
#[cfg_attr(not(debug_assertions), inline(always))]
fn base_of(
    plan: &DrawPlan,
    index: usize,
    slot: &BoundSlot,
    skipped: u64,
) -> Result<Option<(StepMode, u32)>, Error> {
    let planned = &plan.slots[index];
    let step = planned
        .step
        .filter(|_| planned.stride > 0 && planned.access != Some(Native));
    if skipped == 0 {
        return Ok(step.map(|step| (step, 0)));
    }
    let fault = match step {
        Some(_) if !skipped.is_multiple_of(planned.stride) => {
            alloc::format!(
                "a draw can skip only whole elements of {} bytes",
                planned.stride
            )
        }
        Some(StepMode::Vertex) if plan.drawn_pool.is_some() => {
            "a base vertex would also pick another mesh of the pool".into()
        }
        Some(step) if plan.reads_index.get(step) => {
            alloc::format!(
                "a base would shift `{}`, which the shader reads",
                builtin(step)
            )
        }
        Some(step) if !planned.has_accessor => {
            match i32::try_from(skipped / planned.stride * planned.divisor) {
                Ok(base) => return Ok(Some((step, base.cast_unsigned()))),
                Err(_) => "no base of a draw reaches that far".into(),
            }
        }
        _ => {
            "a draw's bases do not move a buffer that an accessor reads, a `per_mesh` buffer, or a \
              buffer of stride 0"
                .into()
        }
    };
    refuse!(
        Buffer(plan.label),
        "the slice for {} skips {}, but {fault}. {REMEDY}",
        slot.name(plan, index),
        Count(skipped, "byte")
    );
}
