//! A draw's bases, standing in for the offsets of slices.

use core::ops::Range;

use super::error::{Count, refuse};
use super::plan::Plan;
use super::slot::{self, Bound, Route};
use super::{Error, Slice};
use crate::StepMode;

/// What a draw must add to its indices to reach the slices given to
/// [`set_slices`](super::Setter::set_slices).
///
/// The sums wrap, as the indices in a shader do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use = "a draw that does not add these reads from the start of the buffers"]
pub struct Bases {
    vertex: u32,
    instance: u32,
}

impl Bases {
    /// The `vertices` for `draw`, given those that count from the slices.
    #[must_use]
    pub fn vertices(self, vertices: Range<u32>) -> Range<u32> {
        shift(vertices, self.vertex)
    }

    /// The `base_vertex` for `draw_indexed`, given the one that counts from the slices.
    #[must_use]
    pub fn base_vertex(self, base_vertex: i32) -> i32 {
        base_vertex.wrapping_add_unsigned(self.vertex)
    }

    /// The `instances` for either, given those that count from the slices.
    #[must_use]
    pub fn instances(self, instances: Range<u32>) -> Range<u32> {
        shift(instances, self.instance)
    }
}

fn shift(range: Range<u32>, by: u32) -> Range<u32> {
    range.start.wrapping_add(by)..range.end.wrapping_add(by)
}

const REMEDY: &str = "Add the option `base_offsets`, and give each draw a `Value::BaseOffset`.";

/// Checks one draw's slices against those that are bound, and finds the bases that reach them.
pub(super) fn find<'s>(
    plan: &Plan,
    bound: &[Option<Bound>],
    slices: &[impl Into<Slice<'s>> + Copy],
) -> Result<Bases, Error> {
    slot::check_count(plan, slices.len())?;
    // Each base, with the first slot that asked for it.
    let (mut vertex, mut instance) = (None, None);
    for (index, (bound, &slice)) in bound.iter().zip(slices).enumerate() {
        let Some(bound) = bound else { continue };
        let Some((step, base)) = base_of(plan, index, bound, slice.into())? else {
            continue;
        };
        let (agreed, name) = match step {
            StepMode::Vertex => (&mut vertex, "vertex_index"),
            StepMode::Instance => (&mut instance, "instance_index"),
        };
        let (first, first_base) = *agreed.get_or_insert((index, base));
        if first_base != base {
            refuse!(
                Buffer,
                plan.label,
                "the slices for buffers {first} and {index} start at `{name}` {first_base} and \
                 {base}, and a draw has one base for both. {REMEDY}"
            );
        }
        if base > 0 && plan.slots[index].index_is_read {
            refuse!(
                Buffer,
                plan.label,
                "the slice for buffer {index} would add {base} to `{name}`, which the shader \
                 reads. {REMEDY}"
            );
        }
    }
    let base = |agreed: Option<(usize, u32)>| agreed.map_or(0, |(_, base)| base);
    Ok(Bases {
        vertex: base(vertex),
        instance: base(instance),
    })
}

/// The base that one slice needs, or `None` if no base bears on it.
fn base_of(
    plan: &Plan,
    index: usize,
    bound: &Bound,
    slice: Slice<'_>,
) -> Result<Option<(StepMode, u32)>, Error> {
    let (slot, label) = (&plan.slots[index], &plan.label);
    let Slice { source, start, end } = slice;
    if source != bound.source.as_ref() {
        refuse!(
            Buffer,
            label,
            "the slice for buffer {index} is of another buffer than the one that is bound. Call \
             `Bindings::rebind` first."
        );
    }
    if start < bound.start || start > end || end > bound.end {
        refuse!(
            Buffer,
            label,
            "the slice for buffer {index} is bytes {start}..{end}, and only {}..{} are bound. Bind \
             a slice that holds every draw's.",
            bound.start,
            bound.end
        );
    }
    if slot.route == Route::Vertex {
        return slot::check_start(label, index, start).map(|()| None);
    }
    let skipped = start - bound.start;
    let Some(step) = slot.step.filter(|_| slot.stride > 0) else {
        if skipped > 0 {
            refuse!(
                Buffer,
                label,
                "the slice for buffer {index} skips {}, but a draw's bases do not move the buffer \
                 of an accessor, nor one of stride 0. {REMEDY}",
                Count(skipped, "byte")
            );
        }
        return Ok(None);
    };
    if !skipped.is_multiple_of(slot.stride) {
        refuse!(
            Buffer,
            label,
            "the slice for buffer {index} skips {}, and a draw's bases skip whole elements of {}. \
             {REMEDY}",
            Count(skipped, "byte"),
            slot.stride
        );
    }
    let base = skipped / slot.stride * slot.divisor;
    let Ok(base) = u32::try_from(base) else {
        refuse!(
            Buffer,
            label,
            "the slice for buffer {index} starts at index {base}, which no draw can reach. {REMEDY}"
        );
    };
    Ok(Some((step, base)))
}
