//! A draw's base vertex and base instance, which stand in for the offsets of its slices.

use core::ops::Range;

use vertex_pull_runtime::__private::SlotAccess::Native;
use vertex_pull_runtime::StepMode;

use super::super::programs::draw_plan::DrawPlan;
use super::ranges::{BoundRange, Ranges, check_start};
use crate::error::{Count, Error, refuse};

/// What a draw must add to its indices to reach the slices given to
/// [`set_slices`](super::super::Setter::set_slices).
///
/// The sums wrap, as the indices in a shader do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use = "a draw that does not add these reads from the start of the buffers"]
pub struct Bases {
    pub(crate) vertex: u32,
    pub(crate) instance: u32,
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

/// Checks one draw's slices against the bound ones. Returns the base vertex and base instance.
pub(crate) fn find_bases(
    plan: &DrawPlan,
    ranges: &Ranges,
    slice: &dyn Fn(usize) -> Range<u64>,
) -> Result<[u32; 2], Error> {
    // Each base, with the first slot that asked for it.
    let mut vertex = None;
    let mut instance = None;
    for (index, bound) in ranges.iter().enumerate() {
        let Some(bound) = bound else { continue };
        let Some((step, base)) = base_of(plan, index, bound, slice(index))? else {
            continue;
        };
        let (agreed, name) = match step {
            StepMode::Vertex => (&mut vertex, "vertex_index"),
            StepMode::Instance => (&mut instance, "instance_index"),
        };
        let (first, first_base) = *agreed.get_or_insert((index, base));
        if first_base != base {
            refuse!(
                Buffer(plan.label),
                "the slices for buffers {first} and {index} start at `{name}` {first_base} and \
                 {base}, but one draw adds the same base to both. {REMEDY}"
            );
        }
        if base > 0 && plan.slots[index].index_is_read {
            refuse!(
                Buffer(plan.label),
                "the slice for buffer {index} would add {base} to `{name}`, which the shader \
                 reads. {REMEDY}"
            );
        }
    }
    Ok([vertex, instance].map(|agreed| agreed.map_or(0, |(_, base)| base)))
}

/// The base that one slice needs, or `None` if a draw's bases do not move its slot.
fn base_of(
    plan: &DrawPlan,
    index: usize,
    bound: &BoundRange,
    Range { start, end }: Range<u64>,
) -> Result<Option<(StepMode, u32)>, Error> {
    let slot = &plan.slots[index];
    let label = &plan.label;
    if start < bound.start || start > end || end > bound.end {
        refuse!(
            Buffer(label),
            "the slice for buffer {index} is bytes {start}..{end}, and only {}..{} are bound. \
             Bind a slice that covers the data of every draw.",
            bound.start,
            bound.end
        );
    }
    if slot.access == Some(Native) {
        return check_start(label, index, start).map(|()| None);
    }
    let skipped = start - bound.start;
    let Some(step) = slot.step.filter(|_| slot.stride > 0 && !slot.has_accessor) else {
        if skipped > 0 {
            refuse!(
                Buffer(label),
                "the slice for buffer {index} skips {}, but a draw's base vertex and first \
                 instance do not move a buffer that an accessor reads, a `per_mesh` buffer, or a \
                 buffer of stride 0. {REMEDY}",
                Count(skipped, "byte")
            );
        }
        return Ok(None);
    };
    if skipped > 0 && plan.is_merged && step == StepMode::Vertex {
        refuse!(
            Buffer(label),
            "the slice for buffer {index} skips {}, but under `merge_instances` a base vertex \
             would pick other instances. {REMEDY}",
            Count(skipped, "byte")
        );
    }
    if !skipped.is_multiple_of(slot.stride) {
        refuse!(
            Buffer(label),
            "the slice for buffer {index} skips {}, but a draw can skip only whole elements of \
             {} bytes. {REMEDY}",
            Count(skipped, "byte"),
            slot.stride
        );
    }
    let base = skipped / slot.stride * slot.divisor;
    let Ok(base) = u32::try_from(base) else {
        refuse!(
            Buffer(label),
            "the slice for buffer {index} starts at index {base}, which no draw can reach. {REMEDY}"
        );
    };
    Ok(Some((step, base)))
}
