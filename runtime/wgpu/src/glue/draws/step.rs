//! One call of a recorder: its bindings, checked and locked, and the way to the pass.
//!
//! A call checks all that it can, then calls [`Step::bind`], which is the last thing that may fail.
//! In an optimised build, the path of a draw that has a shortcut is inlined into one function.

use core::ops::Range;

use vertex_pull_runtime::__private::{PerIndex, SlotAccess::Native};
use vertex_pull_runtime::StepMode;
use vertex_pull_runtime::reflect::Meaning;
use wgpu_sync::MutexGuard;

use super::super::binding::bindings::Bindings;
use super::super::binding::bound_slot::BoundSlot;
use super::super::binding::made_group::check_groups;
use super::super::binding::reach::{Reach, used};
use super::super::binding::selection::Selected;
use super::super::binding::setting::{
    hold_sources, record_groups, record_range_checks, record_vertex_buffers,
};
use super::super::binding::state::{State, count_of};
use super::super::binding::table::is_row;
use super::super::data::indices::IndexBuffer;
use super::super::encoder::{Command, Sink, Target};
use super::super::programs::draw_plan::DrawPlan;
use super::super::programs::program::Stage;
use super::super::version::Keeper;
use super::pipeline::Core;
use super::tape::Tape;
use crate::error::{Error, refuse};

pub(crate) struct Step<'s, 'p, 'a> {
    pub(crate) core: &'p Core,
    /// The plan of the pipeline's program, which may not be the one that made the bindings.
    pub(crate) plan: &'p DrawPlan,
    pub(crate) bindings: &'a Bindings,
    pub(crate) state: MutexGuard<'s, State>,
    pub(crate) reach: Reach,
    /// A position in `state.shortcuts`. That list is emptied if the state changes during this call.
    shortcut: Option<usize>,
    elements: &'s [usize],
    tape: &'s mut Tape<'p>,
    sink: &'s mut Sink<'s, 'a>,
}

/// The bases that a draw leaves to the bindings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shift {
    /// For the parameters of `first_index`. The sums wrap, as the indices in a shader do.
    pub(crate) parameters: PerIndex<u32>,
    /// The elements that the vertex buffers skip.
    pub(crate) buffers: PerIndex<i32>,
}

impl<'s, 'p: 'a, 'a: 's> Step<'s, 'p, 'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(
        tape: &'s mut Tape<'p>,
        expected: Stage,
        selected: Selected<'a, 's>,
        sink: &'s mut Sink<'s, 'a>,
    ) -> Result<Self, Error> {
        let core = tape.core;
        let plan = &core.program.plan().draw;
        if core.program.stage() != Some(expected) || !tape.faults.is_empty() {
            refuse_pipeline(tape, expected)?;
        }
        let bindings = match selected.bindings {
            Some(bindings) => bindings,
            None => core.no_buffers.as_ref().map_err(Error::clone)?,
        };
        let mut state = bindings.state.lock();
        let is_held = !plan.has_pool || state.holder == (tape.serial, state.generation);
        let shortcut = match state.find_shortcut(&core.program, core.is_adopted) {
            Some(position) if is_held && selected.elements.is_empty() => Some(position),
            _ => check_bindings(tape, bindings, &mut state, selected.elements, sink)?,
        };
        tape.skips.clear();
        let reach = match (selected.slices, shortcut) {
            (Some(slices), _) => Reach::of_slices(plan, &state.slots, slices, &mut tape.skips)?,
            (None, Some(position)) => state.shortcuts[position].reach,
            (None, None) => Reach::of(plan, &state.slots)?,
        };
        Ok(Self {
            core,
            plan,
            bindings,
            state,
            reach,
            shortcut,
            elements: selected.elements,
            tape,
            sink,
        })
    }

    pub(crate) fn target(&self) -> Target {
        self.tape.target
    }

    /// Finds the way to add `base` to an index, for a draw that cannot. Returns whether there is one.
    #[inline]
    pub(crate) fn shift(&self, shift: &mut Shift, step: StepMode, base: i32) -> bool {
        if self.plan.first_index || base == 0 {
            shift.parameters.set(step, base.cast_unsigned());
        } else if self.can_skip(step, base) {
            shift.buffers.set(step, base);
        } else {
            return false;
        }
        true
    }

    /// Whether moving the vertex buffers by so many elements does what a base would.
    fn can_skip(&self, step: StepMode, base: i32) -> bool {
        let plan = self.plan;
        let mut moved =
            used(plan, &self.state.slots).filter(|it| plan.slots[it.0].step == Some(step));
        let can_move = |(index, slot): (usize, &BoundSlot)| {
            let planned = &plan.slots[index];
            let bytes = i64::from(base) * planned.stride.cast_signed();
            let start = self.tape.start(index, slot).checked_add_signed(bytes);
            planned.access == Some(Native) && start.is_some_and(|it| it <= slot.range.end)
        };
        let is_paged = step == StepMode::Vertex && plan.drawn_pool.is_some();
        !plan.reads_index.get(step) && !is_paged && moved.all(can_move)
    }

    /// Sets the bindings, unless they are on the pass already.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn bind(&mut self, shift: Shift) -> Result<(), Error> {
        if self.plan.cluster_corners.is_some() {
            refuse!(
                Draw(self.plan.label),
                "under `merge_placements` the shader draws only clusters. Call `draw_pool`, or use \
                 a pipeline without that option."
            );
        }
        self.bind_unchecked(shift)
    }

    /// [`Self::bind`], for a draw of clusters too.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn bind_unchecked(&mut self, shift: Shift) -> Result<(), Error> {
        let row = match self.state.table {
            Some(_) => self.find_row(shift)?,
            None => 0,
        };
        let plan = self.plan;
        let moves_buffers =
            plan.is_native && (!self.tape.skips.is_empty() || shift != Shift::default());
        let is_plain = self.elements.is_empty() && !moves_buffers;
        let bound = (self.state.serial, row);
        if is_plain && self.tape.bound == bound {
            return Ok(());
        }
        let keeper = &self.bindings.keeper;
        if self.tape.lost_pipeline {
            (self.sink)(&self.core.keeper, self.core.command());
            self.tape.lost_pipeline = false;
        }
        let is_new = self.tape.bound.0 != bound.0;
        match self.shortcut.and_then(|it| self.state.shortcuts.get(it)) {
            Some(shortcut) if is_plain && (is_new || !self.core.is_adopted) => {
                shortcut.record(row, |command| (self.sink)(keeper, command));
            }
            _ => self.set_bindings(shift, row, is_new)?,
        }
        self.tape.bound = if is_plain { bound } else { Default::default() };
        Ok(())
    }

    /// Sets the bindings without a shortcut. `is_new` means that the pass had other bindings, so the
    /// range checks must be set too.
    fn set_bindings(&mut self, shift: Shift, row: u32, is_new: bool) -> Result<(), Error> {
        let plan = self.plan;
        let mut record = |command: Command<'_>| (self.sink)(&self.bindings.keeper, command);
        if self.core.is_adopted && is_new {
            record_range_checks(&self.core.program, &self.state, &mut record)?;
        }
        record_groups(&self.state, self.elements, row, &mut record);
        if plan.is_native {
            let start = |index: usize, slot: &BoundSlot| {
                let planned = &plan.slots[index];
                let base = planned.step.map_or(0, |step| shift.buffers.get(step));
                let start = self.tape.start(index, slot);
                start.wrapping_add_signed(i64::from(base) * planned.stride.cast_signed())
            };
            record_vertex_buffers(plan, &self.state, start, &mut record);
        }
        Ok(())
    }

    /// Sets the bindings, and records `command`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn run(&mut self, command: Command<'_>) -> Result<(), Error> {
        self.bind(Shift::default())?;
        self.record(command);
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn record(&mut self, command: Command<'_>) {
        (self.sink)(&self.bindings.keeper, command);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn set_index_buffer(&mut self, keeper: &'a Keeper, buffer: &IndexBuffer) {
        if self.tape.index_buffer != buffer.serial {
            self.tape.index_buffer = buffer.serial;
            (self.sink)(keeper, buffer.command());
        }
    }

    /// Records an indexed draw whose ranges are checked, with its base vertex in whichever way the
    /// device takes one. `keeper` is that of the buffer's owner.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn draw_from(
        &mut self,
        (keeper, buffer): (&'a Keeper, &IndexBuffer),
        indices: Range<u32>,
        mut base_vertex: i32,
        instances: Range<u32>,
    ) -> Result<(), Error> {
        let mut shift = Shift::default();
        if !self.plan.limits.has_base_vertex {
            if !self.shift(&mut shift, StepMode::Vertex, base_vertex) {
                refuse!(
                    Draw(self.plan.label),
                    "the draw needs a base vertex of {base_vertex}, and the device has none. Pull \
                     with the option `first_index`, or with `fetch = texture`."
                );
            }
            base_vertex = 0;
        }
        self.bind(shift)?;
        self.set_index_buffer(keeper, buffer);
        self.record(Command::DrawIndexed(indices, base_vertex, instances));
        Ok(())
    }

    /// The dynamic offset of this draw's parameters.
    #[expect(clippy::cast_possible_truncation, reason = "a binding is below 4 GiB")]
    fn find_row(&mut self, shift: Shift) -> Result<u32, Error> {
        let Tape {
            row, skips, counts, ..
        } = &mut *self.tape;
        let count = |meaning| count_of(meaning, self.state.counts().chain(&*counts));
        if let Some(query) = self
            .core
            .program
            .plan()
            .queries()
            .find(|it| count(it.meaning).is_none())
        {
            refuse!(
                Resource(self.plan.label),
                "the shader reads `{query}`, and no count was given. Make the view with \
                 `CountedView::new`, and call `set_counts(\"{}\", &view)` before the draw.",
                query.texture
            );
        }
        let members = &self.bindings.program.plan().draw.row.members;
        let words = members.iter().zip(&self.state.plain_row);
        row.resize(members.len(), 0);
        for (word, (member, &plain)) in row.iter_mut().zip(words) {
            *word = match member.meaning {
                Meaning::FirstVertex => shift.parameters.vertex,
                Meaning::FirstInstance => shift.parameters.instance,
                Meaning::BaseOffset(slot) => plain + *skips.get(slot as usize).unwrap_or(&0) as u32,
                meaning => count(meaning).unwrap_or(0),
            };
        }
        if is_row(&self.state.plain_row, 0, row) {
            return Ok(0);
        }
        self.add_row()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_row(&mut self) -> Result<u32, Error> {
        let recorder = self.tape.serial;
        let state = &mut *self.state;
        loop {
            if let Some(table) = &state.table
                && let Some(found) = table.find(&self.tape.row, recorder)
            {
                if found.must_send {
                    self.tape.unsent.push(table.clone());
                }
                let earlier = if state.filler.0 == recorder {
                    state.filler.1
                } else {
                    0
                };
                state.filler = (recorder, earlier + usize::from(found.is_new));
                state.most_rows = state.most_rows.max(state.filler.1);
                return Ok(found.offset);
            }
            state.replace_table(&self.bindings.program, &self.core.queue)?;
        }
    }
}

/// Brings the bindings up to date, and checks them for the pipeline. Returns the position of their
/// shortcut, if they can have one.
fn check_bindings<'a>(
    tape: &Tape<'_>,
    bindings: &'a Bindings,
    state: &mut State,
    elements: &[usize],
    sink: &mut Sink<'_, 'a>,
) -> Result<Option<usize>, Error> {
    let program = &tape.core.program;
    let plan = &program.plan().draw;
    state.follow(&bindings.program)?;
    if plan.has_pool && state.holder != (tape.serial, state.generation) {
        hold_sources(state, |it| sink(&bindings.keeper, it));
        // Nothing that is seen from here on can be freed before the pass is done.
        state.follow(&bindings.program)?;
        state.holder = (tape.serial, state.generation);
    }
    let serial = program.serial();
    if serial != bindings.program.serial() && !state.served.contains(&serial) {
        program.check_served_by(&bindings.program, state)?;
        state.served.truncate(15);
        state.served.insert(0, serial);
    }
    check_groups(&plan.label, state.groups.iter(), elements)?;
    Ok(state.add_shortcut(program, tape.core.is_adopted))
}

#[cold]
fn refuse_pipeline(tape: &Tape<'_>, stage: Stage) -> Result<(), Error> {
    let program = &tape.core.program;
    let remedy = match program.stage() {
        same if same == Some(stage) => {
            return tape.faults.first().map_or(Ok(()), |it| Err(it.1.clone()));
        }
        Some(Stage::Compute) => "a compute entry point. Begin a compute pass, and call `dispatch`",
        Some(Stage::Mesh) => "a mesh entry point. Begin a render pass, and call `draw_mesh_tasks`",
        _ => "a vertex entry point. Begin a render pass, and call `draw`",
    };
    refuse!(
        Draw(program.plan().label),
        "this call is for another kind of pipeline. The shader has {remedy}."
    );
}
