//! Putting bindings on a pass.

use core::ops::Range;

use vertex_pull_runtime::__private::SlotAccess::Native;
use vertex_pull_runtime::StepMode;

use super::super::encoder::{Command, Sink, Target};
use super::super::programs::draw_plan::DrawPlan;
use super::super::programs::program::Program;
use super::super::programs::range_checks::{RangeChecks, covers};
use super::super::programs::row_layout::RowMember;
use super::super::version;
use super::bindings::Bindings;
use super::bound_slot::BoundSlot;
use super::made_group::check_groups;
use super::reach::{Reach, used};
use super::state::{State, count_of};
use crate::error::{Error, refuse};

/// Sets bindings without a recorder: the whole buffers, and the first row of parameters.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn set_plainly<'a>(
    bindings: &'a Bindings,
    elements: &[usize],
    target: Target,
    sink: &mut Sink<'_, 'a>,
) -> Result<(), Error> {
    let program = &bindings.program;
    let has_checks = target != Target::ComputePass;
    let mut record = |command: Command<'_>| sink(&bindings.keeper, command);
    let mut state = bindings.state.lock();
    if program.plan().draw.has_pool {
        // First, so that nothing which is seen afterwards can be freed before the pass is done.
        hold_sources(&state, &mut record);
    }
    if state.table.is_some() {
        check_counts(program, &state)?;
    }
    match state.find_shortcut(program, has_checks) {
        Some(position) if elements.is_empty() => state.shortcuts[position].record(0, record),
        _ => check_and_set(program, &mut state, has_checks, elements, &mut record)?,
    }
    Ok(())
}

fn check_counts(program: &Program, state: &State) -> Result<(), Error> {
    let is_missing = |it: &&RowMember| count_of(it.meaning, state.counts()).is_none();
    if let Some(query) = program.plan().queries().find(is_missing) {
        refuse!(
            Resource(program.plan().label),
            "the shader reads `{query}` from the parameters, which only a recorder fills. Give your \
             pipeline to `program.pipeline(&queue).adopt(..)`, and draw through `begin`."
        );
    }
    Ok(())
}

fn check_and_set(
    program: &Program,
    state: &mut State,
    has_checks: bool,
    elements: &[usize],
    record: &mut dyn FnMut(Command<'_>),
) -> Result<(), Error> {
    let plan = &program.plan().draw;
    state.follow(program)?;
    check_groups(&plan.label, state.groups.iter(), elements)?;
    Reach::of(plan, &state.slots)?;
    state.add_shortcut(program, has_checks);
    record_whole(program, state, has_checks, elements, record)
}

/// Sets the whole buffers and the first row, and the range checks if the pipeline has them.
pub(super) fn record_whole(
    program: &Program,
    state: &State,
    has_checks: bool,
    elements: &[usize],
    mut record: impl FnMut(Command<'_>),
) -> Result<(), Error> {
    if has_checks {
        record_range_checks(program, state, &mut record)?;
    }
    record_groups(state, elements, 0, &mut record);
    let plan = &program.plan().draw;
    record_vertex_buffers(plan, state, |_, slot| slot.range.start, record);
    Ok(())
}

pub(crate) fn hold_sources(state: &State, mut record: impl FnMut(Command<'_>)) {
    let sources = state.slots.iter().flatten().filter_map(BoundSlot::source);
    for value in sources.filter_map(|source| source.hold()) {
        record(Command::Hold(value));
    }
}

#[inline]
pub(crate) fn record_groups(
    state: &State,
    elements: &[usize],
    row_offset: u32,
    mut record: impl FnMut(Command<'_>),
) {
    let mut elements = elements.iter();
    for group in &state.groups {
        group.record(&mut elements, row_offset, &mut record);
    }
}

/// Sets the buffers that are fetched natively. `start` gives the first byte of a slot's.
#[inline]
pub(crate) fn record_vertex_buffers(
    plan: &DrawPlan,
    state: &State,
    start: impl Fn(usize, &BoundSlot) -> u64,
    mut record: impl FnMut(Command<'_>),
) {
    let mut unset = 0;
    for (number, (planned, slot)) in (0..).zip(plan.slots.iter().zip(&state.slots)) {
        if planned.access == Some(Native)
            && let Some(slot) = slot
            && let Some(buffer) = slot.buffer()
        {
            // The end of the data, so that wgpu refuses a draw past it.
            let end = slot.range.end.min(slot.held.len);
            let mut bytes = start(number as usize, slot)..end;
            // Not every back end takes an empty slice at the end of a buffer, and before 31 wgpu
            // takes none.
            if bytes.is_empty() {
                bytes = 0..u64::from(!version::SETS_EMPTY_SLICES);
            }
            if version::HAS_EMPTY_SLOTS {
                unset = number;
            }
            // wgpu 29 needs a buffer in the empty slots before this one, too.
            for number in unset..=number {
                record(Command::VertexBuffer(number, buffer, bytes.clone()));
            }
            unset = number + 1;
        }
    }
}

/// Sets the vertex buffers that make wgpu check a pulled draw's ranges. Only their lengths matter,
/// so any buffer that is long enough will do.
pub(crate) fn record_range_checks(
    program: &Program,
    state: &State,
    mut record: impl FnMut(Command<'_>),
) -> Result<(), Error> {
    let plan = &program.plan().draw;
    let checks = &plan.range_checks;
    let held = |step| {
        let slots = used(plan, &state.slots).map(|(index, slot)| (&plan.slots[index], slot));
        let covered = slots.filter(|it| it.0.step == Some(step) && covers(plan, it.0));
        let counts = covered.map(|(planned, slot)| slot.elements * planned.divisor);
        counts.min().unwrap_or(0)
    };
    let slices = checks.slices(held(StepMode::Vertex), held(StepMode::Instance));
    let own = |bytes: &Range<u64>| {
        // A buffer that a pass writes to cannot be a vertex buffer in that pass.
        let read = used(plan, &state.slots).filter(|it| !plan.slots[it.0].is_stored_to());
        let mut buffers = read.filter_map(|it| it.1.buffer());
        buffers.find(|it| RangeChecks::can_use(it, bytes))
    };
    let longest = slices
        .clone()
        .filter(|it| own(it).is_none())
        .map(|it| it.end)
        .max();
    let stand_in = longest
        .map(|size| checks.stand_in(program, size))
        .transpose()?;
    for (number, bytes) in (0..).zip(slices) {
        if let Some(buffer) = own(&bytes).or(stand_in.as_ref()) {
            record(Command::VertexBuffer(number, buffer, bytes));
        }
    }
    Ok(())
}
