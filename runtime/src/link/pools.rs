//! Linking a function that reads a pool: once for each of the pool's layouts.
//!
//! The first layout that has a fault ends the search. Otherwise a fault of another buffer would be
//! reported once for every layout.

use super::feeds::Feeds;
use super::report::Report;
use super::wgsl::{Arm, Emitter};
use crate::layout::Layout;
use crate::layout::limits::MAX_BUFFERS;
use crate::link::template::{Accessor, Template};
use crate::shader::slot::Slot;
use crate::text::help::HELP;
use crate::text::{Writer, put};

/// Checks the vertex inputs, and writes the text up to the end of the fetch function.
pub(super) const fn link_inputs<'a>(
    template: &'a Template<'a>,
    layouts: &'a [Layout<'a>],
    slot: usize,
    feeds: &mut Feeds<'a>,
    text: &mut Writer<'_>,
    report: &mut Report,
) -> Emitter<'a> {
    let pool = Slot::new(slot, template.outline.slots, layouts);
    let mut room = [Layout::EMPTY; MAX_BUFFERS];
    let chosen = room.split_at_mut(layouts.len()).0;
    chosen.copy_from_slice(layouts);

    let mut arm = Arm { pool, number: 0 };
    let mut is_sound = find_inputs(template, &arm, chosen, feeds, report);
    let mut emitter = Emitter::begin(template, layouts, feeds.used(), text);
    while is_sound {
        if report.is_empty() {
            emitter.pool_fetch_arm(arm, feeds.used(), text);
        }
        arm.number += 1;
        is_sound =
            arm.number < pool.layouts().len() && find_inputs(template, &arm, chosen, feeds, report);
    }
    emitter
}

/// Checks and writes an accessor of the vertices of `pool`.
pub(super) const fn link_accessor<'a>(
    template: &Template<'a>,
    accessor: &Accessor<'a>,
    pool: Slot<'a>,
    emitter: &mut Emitter<'a>,
    feeds: &mut Feeds<'a>,
    text: &mut Writer<'_>,
    report: &mut Report,
) {
    let mut arm = Arm { pool, number: 0 };
    while arm.number < pool.layouts().len() {
        let before = report.count();
        feeds.find_members(template, accessor, &pool.layouts()[arm.number], report);
        if report.count() > before {
            return name_layout(accessor.place, &arm, report);
        }
        if report.is_empty() {
            emitter.pool_accessor_arm(accessor, arm, feeds.used(), text);
        }
        arm.number += 1;
    }
}

/// Finds the feeds as if the pool's slot had the layout of `arm`. Returns whether that is sound.
const fn find_inputs<'a>(
    template: &Template<'a>,
    arm: &Arm<'a>,
    chosen: &mut [Layout<'a>],
    feeds: &mut Feeds<'a>,
    report: &mut Report,
) -> bool {
    let before = report.count();
    chosen[arm.pool.number] = arm.pool.layouts()[arm.number];
    feeds.find_inputs(template, chosen, Some(arm), report);
    let is_sound = report.count() == before;
    if !is_sound {
        name_layout(template.place, arm, report);
    }
    is_sound
}

/// Adds a line that says which of the pool's layouts has the faults. A derived layout needs none,
/// because its faults name its struct.
const fn name_layout(place: &str, Arm { pool, number }: &Arm<'_>, report: &mut Report) {
    let first = pool.layouts()[*number].attribute(0);
    if pool.layouts().len() > 1 && first.origin.owner.is_empty() {
        let out = &mut report.fault(place);
        put!(out: "the faults above are in layout " [*number] " of the pool in buffer " [pool.number]
            ", which starts with " {first}
            HELP "make every layout of the pool feed every input, or give the missing inputs a value \
            with `defaults`");
    }
}
