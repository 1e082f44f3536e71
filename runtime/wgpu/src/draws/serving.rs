//! Whether the slices and rows that one program checked are right for another.

use vertex_pull_runtime::__private::SlotAccess::Native;

use super::plan::{DrawPlan, PlannedSlot};
use super::row_layout::RowMember;
use crate::refusal::{Count, Refusal, refuse};

pub(crate) const REMEDY: &str = "Make bindings with this program.";

/// Checks that bindings which `maker` made set what `plan` reads.
pub(crate) fn check_draws(plan: &DrawPlan, maker: &DrawPlan) -> Result<(), Refusal> {
    let made_by = &maker.label;
    for (index, slot) in plan.slots.iter().enumerate() {
        if slot.access.is_none() {
            continue;
        }
        let Some(bound) = maker.slots.get(index) else {
            refuse!(
                Layout(plan.label),
                "the shader reads buffer {index}, and the bindings of {made_by} have {}. {REMEDY}",
                Count(maker.slots.len(), "slot")
            );
        };
        if let Some(difference) = difference(slot, bound) {
            refuse!(
                Layout(plan.label),
                "buffer {index} has {difference} here than in {made_by}, which made the bindings. \
                 {REMEDY}"
            );
        }
        let is_shifted = slot.step.is_some() && slot.access != Some(Native);
        if is_shifted && slot.has_accessor && !bound.has_accessor {
            refuse!(
                Layout(plan.label),
                "the shader reads buffer {index} through an accessor, and {made_by} does not. So \
                 `set_slices` on the bindings of {made_by} would move the vertex inputs and not \
                 the accessor. {REMEDY}"
            );
        }
        if is_shifted && slot.index_is_read && !bound.index_is_read {
            refuse!(
                Layout(plan.label),
                "the shader reads the index that steps through buffer {index}, and {made_by} \
                 does not. So `set_slices` on the bindings of {made_by} would shift that index. \
                 {REMEDY} Those bindings work with both programs."
            );
        }
    }
    for member in &plan.row.members {
        let is_filled = |made: &RowMember| {
            (made.offset, made.meaning) == (member.offset, member.meaning)
                && (made.requirement().is_some() || member.requirement().is_none())
        };
        if member.read && !maker.row.members.iter().any(is_filled) {
            let name = member.requirement();
            let name = name.as_ref().map_or("a base offset", |(name, _)| name);
            refuse!(
                Layout(plan.label),
                "the shader reads `{name}` from the parameters, and the rows of {made_by} do not \
                 hold that value at the same offset. {REMEDY}"
            );
        }
    }
    Ok(())
}

/// What keeps a slice that was checked for `bound` from serving `slot`.
fn difference(slot: &PlannedSlot, bound: &PlannedSlot) -> Option<&'static str> {
    let steps = |it: &PlannedSlot| (it.step, it.stride, it.divisor);
    let differences = [
        (slot.access != bound.access, "another fetch or access"),
        (slot.pool != bound.pool, "another pool"),
        (
            steps(slot) != steps(bound),
            "another stride, step or divisor",
        ),
        (slot.extent > bound.extent, "longer elements"),
        (
            bound.starts_anywhere != slot.starts_anywhere,
            "another `base_offsets` option",
        ),
    ];
    differences
        .into_iter()
        .find_map(|(differs, how)| differs.then_some(how))
}
