//! Finding the attributes of the vertex inputs, by location.

use super::{Feeds, agreement};
use crate::limits::MAX_LOCATIONS;
use crate::link::report::Report;
use crate::template::{Input, Key, Template};
use crate::text::put;
use crate::{Attribute, Fetch, Layout};

/// What feeds one location.
#[derive(Clone, Copy)]
enum Source {
    Nothing,
    One { slot: usize, attribute: Attribute },
    Several,
}

impl<'a> Feeds<'a> {
    /// Checks the vertex inputs against the vertex buffers, and keeps those that are to be loaded.
    pub(in crate::link) const fn find_inputs(
        &mut self,
        template: &Template<'a>,
        layouts: &[Layout<'_>],
        report: &mut Report,
    ) {
        let layouts = layouts.split_at(template.outline.vertex_buffers).0;
        #[expect(clippy::large_stack_arrays, reason = "a `const fn` has no heap")]
        let mut sources = [Source::Nothing; MAX_LOCATIONS];
        fill(&mut sources, template, layouts, report);
        let pulled = !matches!(template.outline.fetch, Fetch::Native);

        let mut inputs = template.inputs;
        while let [input, rest @ ..] = inputs {
            inputs = rest;
            let Key::Location(location) = input.key else {
                unreachable!();
            };
            match &sources[location as usize] {
                Source::Nothing => unfed(input, location, report),
                Source::One { slot, attribute } => {
                    agreement::check_names(input, attribute, template.inputs, layouts, report);
                    agreement::check_types(input, attribute, template.exact_widths, report);
                    if pulled && input.used {
                        self.insert(input, *slot, attribute);
                    }
                }
                Source::Several => {}
            }
        }
    }
}

/// Enters every attribute at its location.
const fn fill(
    sources: &mut [Source; MAX_LOCATIONS],
    template: &Template<'_>,
    layouts: &[Layout<'_>],
    report: &mut Report,
) {
    let mut slot = 0;
    while slot < layouts.len() {
        let layout = &layouts[slot];
        let (mut index, count) = (0, layout.len());
        while index < count {
            let attribute = layout.attribute(index);
            let location = attribute.location as usize;
            sources[location] = match &sources[location] {
                Source::Nothing => Source::One { slot, attribute },
                Source::One {
                    slot: first_slot,
                    attribute: first,
                } => {
                    fed_twice(template, (first, *first_slot), (&attribute, slot), report);
                    Source::Several
                }
                Source::Several => Source::Several,
            };
            index += 1;
        }
        slot += 1;
    }
}

const fn unfed(input: &Input<'_>, location: u32, report: &mut Report) {
    let out = &mut report.about(input);
    put!(out: " is fed by no attribute. Add a field for it, put `#[vertex(location = " [location]
        ")]` on the field that is meant, or remove the input.");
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
        " of buffer " [second_slot] ". Move one of them with `#[vertex(location = ...)]` or \
        `Layout::at_location`.");
}
