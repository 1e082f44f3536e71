//! Finding the attributes of the vertex inputs, by location.

use super::shift::Shift;
use super::unfed::Unfed;
use super::{Feeds, agreement};
use crate::layout::Layout;
use crate::layout::attribute::Attribute;
use crate::layout::limits::MAX_LOCATIONS;
use crate::link::report::Report;
use crate::link::template::{Input, Key, Template};
use crate::link::wgsl::Arm;
use crate::shader::Fetch;
use crate::text::help::HELP;
use crate::text::put;

/// What feeds one location.
#[derive(Clone, Copy)]
enum Feeder {
    Nothing,
    One {
        slot: usize,
        attribute: Attribute,
    },
    /// Several attributes, which has been reported already.
    Contested,
}

impl<'a> Feeds<'a> {
    /// Checks the vertex inputs against the vertex buffers, and keeps those that are to be loaded.
    ///
    /// `arm` is the pool's layout that is among `layouts`, if the vertices are in a pool.
    pub(in crate::link) const fn find_inputs(
        &mut self,
        template: &Template<'a>,
        layouts: &[Layout<'_>],
        arm: Option<&Arm<'_>>,
        report: &mut Report,
    ) {
        let layouts = layouts.split_at(template.outline.vertex_buffers).0;
        let faults = self.count_faults(template, layouts, None);
        if faults == 0 {
            return;
        }
        let shift = Shift::find(template, layouts, faults, self);
        if let Some(shift) = &shift {
            shift.report(&layouts[shift.slot], report);
        }
        self.check_inputs(template, layouts, shift.as_ref(), report)
            .report(arm, report);
    }

    /// How many faults the inputs have, after `shift` if there is one.
    pub(super) const fn count_faults(
        &mut self,
        template: &Template<'a>,
        layouts: &[Layout<'_>],
        shift: Option<&Shift<'_>>,
    ) -> usize {
        let mut report = Report::silent();
        let unfed = self.check_inputs(template, layouts, shift, &mut report);
        report.count() + unfed.len
    }

    /// Reports every fault but the inputs that it returns.
    const fn check_inputs(
        &mut self,
        template: &Template<'a>,
        layouts: &[Layout<'_>],
        shift: Option<&Shift<'_>>,
        report: &mut Report,
    ) -> Unfed<'a> {
        self.len = 0;
        let mut unfed = Unfed::new();
        #[expect(clippy::large_stack_arrays, reason = "a `const fn` has no heap")]
        let mut feeders = [Feeder::Nothing; MAX_LOCATIONS];
        fill(&mut feeders, template, layouts, shift, report);
        let pulled = !matches!(template.outline.fetch, Fetch::Native);

        let mut inputs = template.inputs;
        while let [input, rest @ ..] = inputs {
            inputs = rest;
            let Key::Location(location) = input.key else {
                unreachable!();
            };
            match &feeders[location as usize] {
                Feeder::Nothing if input.default.is_none() => unfed.push(input),
                Feeder::Nothing if pulled => {
                    agreement::check_default(input, template.inputs, layouts, report);
                }
                Feeder::Nothing => native_default(input, report),
                Feeder::One { slot, attribute } => {
                    if agreement::is_padding(input, attribute, report) {
                        return Unfed::new();
                    }
                    if agreement::check_names(input, attribute, template.inputs, layouts, report) {
                        agreement::check_types(input, attribute, template.exact_widths, report);
                    }
                    if pulled && input.used {
                        self.insert(input, *slot, attribute);
                    }
                }
                Feeder::Contested => {}
            }
        }
        unfed
    }
}

/// Enters every attribute at its location.
const fn fill(
    feeders: &mut [Feeder; MAX_LOCATIONS],
    template: &Template<'_>,
    layouts: &[Layout<'_>],
    shift: Option<&Shift<'_>>,
    report: &mut Report,
) {
    let mut slot = 0;
    while slot < layouts.len() {
        let layout = &layouts[slot];
        let mut index = 0;
        while index < layout.len() {
            let mut attribute = layout.attribute(index);
            if let Some(shift) = shift {
                attribute.location = shift.apply(slot, index, attribute.location);
            }
            let location = attribute.location as usize;
            feeders[location] = match &feeders[location] {
                Feeder::Nothing => Feeder::One { slot, attribute },
                Feeder::One {
                    slot: first_slot,
                    attribute: first,
                } => {
                    fed_twice(template, (first, *first_slot), (&attribute, slot), report);
                    Feeder::Contested
                }
                Feeder::Contested => Feeder::Contested,
            };
            index += 1;
        }
        slot += 1;
    }
}

const fn native_default(input: &Input<'_>, report: &mut Report) {
    let out = &mut report.about(input);
    put!(out: " is fed by no attribute, and `fetch = native` cannot give it the value from \
        `defaults`"
        HELP "feed the input from a buffer with a stride of 0, or use `fetch = storage`");
}

const fn fed_twice(
    template: &Template<'_>,
    (first, first_slot): (&Attribute, usize),
    (second, second_slot): (&Attribute, usize),
    report: &mut Report,
) {
    let input = Input::at(template.inputs, first.location);
    let out = &mut match input {
        Some(input) => report.about(input),
        None => report.fault(template.place),
    };
    if input.is_none() {
        put!(out: "location " [first.location]);
    }
    put!(out: " is fed twice, by " {first} " of buffer " [first_slot] " and by " {second}
        " of buffer " [second_slot]
        HELP "move one of them with `#[vertex(location = ...)]` or `Layout::at_location`");
}
