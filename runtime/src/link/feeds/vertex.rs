//! Finding the attributes of the vertex inputs, by location.

use super::{Feeds, agreement};
use crate::layout::Layout;
use crate::layout::attribute::Attribute;
use crate::layout::limits::MAX_LOCATIONS;
use crate::link::report::Report;
use crate::link::template::{Input, Key, Template};
use crate::shader::Fetch;
use crate::text::help::HELP;
use crate::text::{Writer, put};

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
    pub(in crate::link) const fn find_inputs(
        &mut self,
        template: &Template<'a>,
        layouts: &[Layout<'_>],
        report: &mut Report,
    ) {
        self.len = 0;
        let layouts = layouts.split_at(template.outline.vertex_buffers).0;
        #[expect(clippy::large_stack_arrays, reason = "a `const fn` has no heap")]
        let mut feeders = [Feeder::Nothing; MAX_LOCATIONS];
        fill(&mut feeders, template, layouts, report);
        let pulled = !matches!(template.outline.fetch, Fetch::Native);

        let mut inputs = template.inputs;
        while let [input, rest @ ..] = inputs {
            inputs = rest;
            let Key::Location(location) = input.key else {
                unreachable!();
            };
            match &feeders[location as usize] {
                Feeder::Nothing if input.default.is_none() => unfed(input, location, report),
                Feeder::Nothing if pulled => {
                    agreement::check_default(input, template.inputs, layouts, report);
                }
                Feeder::Nothing => native_default(input, report),
                Feeder::One { slot, attribute } => {
                    if agreement::is_padding(input, attribute, report) {
                        return;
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
    }
}

/// Enters every attribute at its location.
const fn fill(
    feeders: &mut [Feeder; MAX_LOCATIONS],
    template: &Template<'_>,
    layouts: &[Layout<'_>],
    report: &mut Report,
) {
    let mut slot = 0;
    while slot < layouts.len() {
        let layout = &layouts[slot];
        let mut index = 0;
        let count = layout.len();
        if count > 0 && starts_too_low(feeders, template, layout, slot, report) {
            index = count;
        }
        while index < count {
            let attribute = layout.attribute(index);
            let location = attribute.location as usize;
            feeders[location] = match &feeders[location] {
                Feeder::Nothing => Feeder::One { slot, attribute },
                Feeder::One {
                    slot: first_slot,
                    attribute: first,
                } => {
                    let out =
                        &mut fed_twice(template, (first, *first_slot), (&attribute, slot), report);
                    put!(out: "move one of them with `#[vertex(location = ...)]` or \
                        `Layout::at_location`");
                    Feeder::Contested
                }
                Feeder::Contested => Feeder::Contested,
            };
            index += 1;
        }
        slot += 1;
    }
}

/// Catches a struct that was left at location 0 behind another buffer. That is one fault, however
/// many of its attributes clash and however many inputs it leaves unfed.
const fn starts_too_low(
    feeders: &mut [Feeder; MAX_LOCATIONS],
    template: &Template<'_>,
    layout: &Layout<'_>,
    slot: usize,
    report: &mut Report,
) -> bool {
    let lowest = layout.attribute(0);
    let Feeder::One {
        slot: other_slot,
        attribute: other,
    } = feeders[0]
    else {
        return false;
    };
    if lowest.location != 0 || lowest.origin.pinned {
        return false;
    }
    let mut start = MAX_LOCATIONS;
    let mut inputs = template.inputs;
    while let [input, rest @ ..] = inputs {
        if let Key::Location(location) = input.key
            && (location as usize) < start
            && matches!(feeders[location as usize], Feeder::Nothing)
        {
            start = location as usize;
        }
        inputs = rest;
    }
    if start == MAX_LOCATIONS {
        return false;
    }
    let out = &mut fed_twice(template, (&other, other_slot), (&lowest, slot), report);
    put!(out: "put `#[vertex(location = " [start] ")]` on the struct of buffer " [slot]);
    let mut index = 0;
    while index < layout.len() {
        let moved = start + layout.attribute(index).location as usize;
        if moved < MAX_LOCATIONS {
            feeders[moved] = Feeder::Contested;
        }
        index += 1;
    }
    true
}

const fn unfed(input: &Input<'_>, location: u32, report: &mut Report) {
    let out = &mut report.about(input);
    put!(out: " is fed by no attribute"
        HELP "add a field for the input, put `#[vertex(location = " [location]
        ")]` on an existing field, or remove the input");
}

const fn native_default(input: &Input<'_>, report: &mut Report) {
    let out = &mut report.about(input);
    put!(out: " is fed by no attribute, and `fetch = native` cannot give it the value from \
        `defaults`"
        HELP "feed the input from a buffer with a stride of 0, or use `fetch = storage`");
}

/// Starts the fault of a location that two attributes feed, up to its remedy.
const fn fed_twice<'r>(
    template: &Template<'_>,
    (first, first_slot): (&Attribute, usize),
    (second, second_slot): (&Attribute, usize),
    report: &'r mut Report,
) -> Writer<'r> {
    let input = Input::at(template.inputs, first.location);
    let mut writer = match input {
        Some(input) => report.about(input),
        None => report.fault(template.place),
    };
    let out = &mut writer;
    if input.is_none() {
        put!(out: "location " [first.location]);
    }
    put!(out: " is fed twice, by " {first} " of buffer " [first_slot] " and by " {second}
        " of buffer " [second_slot] HELP);
    writer
}
