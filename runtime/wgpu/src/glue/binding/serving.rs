//! Whether bindings that one program made serve another.

use super::super::programs::draw_plan::{DrawPlan, PlannedSlot};
use super::super::programs::group::{Content, PlannedEntry, PlannedGroup};
use super::super::programs::pool_layout::PoolLayout;
use super::super::programs::program::{Program, Stage};
use super::super::programs::row_layout::RowMember;
use super::bindings::Bindings;
use super::state::State;
use crate::error::{Count, Error, refuse};

impl Program {
    /// Checks that bindings which another program made draw correctly with this one.
    ///
    /// A recorder checks this itself. [`Bindings::set`] cannot, because a pass does not tell which
    /// pipeline it has. So without a recorder, call this once for each pair of programs.
    ///
    /// The bindings serve if each slot has the same fetch, stride, step and divisor, no attribute has
    /// another format, and each group that the bindings set has the same layout entries. Without a
    /// recorder, both programs must also agree on `merge_instances`.
    ///
    /// ```
    /// # use vertex_pull_wgpu::wgpu_31::{Bindings, Error, Program};
    /// # fn load(color: &Program, depth: &Program, vertices: &wgpu::Buffer) -> Result<Bindings, Error> {
    /// let mesh = color.bind(&[vertices.slice(..)])?;
    /// depth.check_bindings(&mesh)?;
    /// # Ok(mesh)
    /// # }
    /// ```
    ///
    /// # Errors
    ///
    /// [`Layout`](super::super::ErrorKind::Layout), naming the first slot, parameter or bind group
    /// entry that differs.
    pub fn check_bindings(&self, bindings: &Bindings) -> Result<(), Error> {
        self.check_served_by(&bindings.program, &bindings.state.lock())?;
        let [plan, maker] = [self, &bindings.program].map(|it| &it.plan().draw);
        if self.stage() == Some(Stage::Vertex) && !maker.range_checks.serve(&plan.range_checks) {
            refuse!(
                Layout(plan.label),
                "the bindings of {} tell wgpu other limits for a draw's ranges, as under another \
                 `merge_instances`. Draw through a recorder, or make bindings with this program.",
                maker.label
            );
        }
        Ok(())
    }

    /// `state` is that of bindings which `maker` made.
    pub(crate) fn check_served_by(&self, maker: &Self, state: &State) -> Result<(), Error> {
        let is_elsewhere = self.device() != maker.device();
        let [plan, maker] = [self, maker].map(Self::plan);
        let made_by = &maker.label;
        if is_elsewhere {
            refuse!(
                Layout(plan.label),
                "the bindings of {made_by} are on another device. {REMEDY}"
            );
        }
        check_draws(&plan.draw, &maker.draw)?;
        for (index, group) in &plan.groups {
            let held = maker
                .groups
                .get(index)
                .filter(|_| state.groups.iter().any(|it| it.index == *index));
            let Some(held) = held else {
                let Some(entry) = group.entries.values().find(|it| !it.belongs_to_user()) else {
                    continue;
                };
                refuse!(
                    Layout(plan.label),
                    "group {index} holds {entry}, and the bindings of {made_by} do not set that \
                     group. Give both shaders the same `group` option, or make bindings with this \
                     program."
                );
            };
            if group.opaque != held.opaque {
                refuse!(
                    Layout(plan.label),
                    "group {index} has another `group_layout` here than in {made_by}, which made \
                     the bindings. {REMEDY}"
                );
            }
            if let Some(entry) = first_difference(group, held) {
                refuse!(
                    Layout(plan.label),
                    "group {index} differs from that of {made_by}, which made the bindings, in \
                     {entry}. Give both programs the same entries with `ProgramBuilder::group`, or \
                     make bindings with this program."
                );
            }
        }
        Ok(())
    }
}

/// An entry that one group has and the other lacks, or has in another form.
fn first_difference<'a>(
    ours: &'a PlannedGroup,
    held: &'a PlannedGroup,
) -> Option<&'a PlannedEntry> {
    // With one finished layout, the shaders may each use other entries of it.
    let is_opaque = ours.opaque.is_some();
    let is_in = |group: &PlannedGroup, entry: &PlannedEntry| {
        let Some(other) = group.entries.get(&entry.layout.binding) else {
            return is_opaque && entry.belongs_to_user();
        };
        let same_content = match (&entry.content, &other.content) {
            (Content::User(_), Content::User(_)) => true,
            (a, b) => a == b,
        };
        same_content && (is_opaque || entry.layout == other.layout)
    };
    let missing = ours.entries.values().find(|entry| !is_in(held, entry));
    missing.or_else(|| {
        held.entries
            .values()
            .find(|it| !is_opaque && !is_in(ours, it))
    })
}

const REMEDY: &str = "Make bindings with this program.";

/// Checks that bindings which `maker` made set what `plan` reads.
fn check_draws(plan: &DrawPlan, maker: &DrawPlan) -> Result<(), Error> {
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
        if let Some(misreading) = slot.layout.misreading(&bound.layout) {
            refuse!(
                Layout(plan.label),
                "the bindings of {made_by} hold elements for buffer {index}, but {misreading}. {REMEDY}"
            );
        }
    }
    for member in plan.row.members.iter().filter(|it| it.read) {
        let is_same = |it: &RowMember| (it.offset, it.meaning) == (member.offset, member.meaning);
        if !maker.row.members.iter().any(is_same) {
            refuse!(
                Layout(plan.label),
                "the shader reads `{member}` from the parameters, and those of {made_by} do not \
                 hold that value at the same offset. {REMEDY}"
            );
        }
    }
    Ok(())
}

/// What keeps a slice that was checked for `bound` from serving `slot`.
fn difference(slot: &PlannedSlot, bound: &PlannedSlot) -> Option<&'static str> {
    let steps = |it: &PlannedSlot| (it.step, it.stride, it.divisor);
    let has_layouts = match (&slot.pool, &bound.pool) {
        (Some(listed), Some(stored)) => PoolLayout::are_among(listed, stored),
        (listed, stored) => listed == stored,
    };
    let differences = [
        (slot.access != bound.access, "another fetch or access"),
        (!has_layouts, "another pool"),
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
