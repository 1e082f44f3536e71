//! Finding the one wrong `location` behind many faults.
//!
//! A `location` also places the fields after it, so a wrong one makes several attributes clash, feed
//! the wrong input or feed none. Each likely correction is tried, and the best is reported instead.

use super::Feeds;
use super::unfed::any_feeds;
use crate::layout::Layout;
use crate::layout::attribute::Attribute;
use crate::layout::limits::MAX_LOCATIONS;
use crate::link::report::Report;
use crate::link::template::{Input, Key, Template};
use crate::text::help::HELP;
use crate::text::put;

/// A move of the attributes `first..end` of one buffer, which one `location` places.
#[derive(Clone, Copy)]
pub(super) struct Shift<'a> {
    pub(super) slot: usize,
    first: usize,
    end: usize,
    /// The attribute that the move brings to `unfed`.
    feeder: Attribute,
    unfed: &'a Input<'a>,
    /// The location of `unfed`.
    target: u32,
}

impl<'a> Shift<'a> {
    /// The move that leaves the fewest faults. Returns `None` unless that move removes most of them.
    pub(super) const fn find(
        template: &Template<'a>,
        layouts: &[Layout<'_>],
        mut faults: usize,
        feeds: &mut Feeds<'a>,
    ) -> Option<Self> {
        let Some((unfed, target)) = first_unfed(template.inputs, layouts) else {
            return None;
        };
        // A move must leave fewer faults than this.
        faults = if faults == 1 { 1 } else { faults / 2 };
        let mut best = None;
        // Of two moves that do equally well, that of the later buffer is the likelier.
        let mut slot = layouts.len();
        while slot > 0 {
            slot -= 1;
            let layout = &layouts[slot];
            let (mut first, mut end, mut index) = (0, 0, 0);
            while index < layout.len() && faults > 0 {
                if index == end {
                    (first, end) = (index, end_of_run(layout, index));
                }
                let shift = Self {
                    slot,
                    first,
                    end,
                    feeder: layout.attribute(index),
                    unfed,
                    target,
                };
                if shift.stays_in_range(layout) {
                    let left = feeds.count_faults(template, layouts, Some(&shift));
                    if left < faults {
                        (best, faults) = (Some(shift), left);
                    }
                }
                index += 1;
            }
        }
        best
    }

    /// Where the move puts the attribute `index` of the buffer `slot`, which is now at `location`.
    pub(super) const fn apply(&self, slot: usize, index: usize, location: u32) -> u32 {
        if slot == self.slot && self.first <= index && index < self.end {
            (location + self.target).wrapping_sub(self.feeder.location)
        } else {
            location
        }
    }

    const fn stays_in_range(&self, layout: &Layout<'_>) -> bool {
        let mut index = self.first;
        while index < self.end
            && (self.apply(self.slot, index, layout.attribute(index).location) as usize)
                < MAX_LOCATIONS
        {
            index += 1;
        }
        index == self.end
    }

    pub(super) const fn report(&self, layout: &Layout<'_>, report: &mut Report) {
        let first = layout.attribute(self.first);
        let start = self.apply(self.slot, self.first, first.location);
        let out = &mut report.about(self.unfed);
        put!(out: " is fed by no attribute, while ");
        if self.feeder.name().is_some() {
            put!(out: {self.feeder} " of buffer " [self.slot] " is at location " [self.feeder.location]);
        } else {
            put!(out: "buffer " [self.slot] " has one at location " [self.feeder.location]);
        }
        if first.origin.owner.is_empty() {
            return put!(out: HELP "move the attributes of buffer " [self.slot] " to start at location "
                [start] ", as with `Layout::at_location`");
        }
        put!(out: HELP "put `#[vertex(location = " [start] ")]` on ");
        if first.origin.pinned {
            put!(out: "`" (first.origin.owner) "::" (first.origin.field) "`");
        } else {
            put!(out: "the struct of buffer " [self.slot]);
        }
    }
}

/// The next field after the attribute `first` that has a `location` of its own, or else the end. A
/// layout that was made by hand moves as a whole.
const fn end_of_run(layout: &Layout<'_>, first: usize) -> usize {
    let mut end = first + 1;
    while end < layout.len() {
        let origin = layout.attribute(end).origin;
        if origin.pinned && !origin.owner.is_empty() && matches!(origin.column, None | Some(0)) {
            break;
        }
        end += 1;
    }
    end
}

/// The lowest input that needs an attribute and has none, and its location.
const fn first_unfed<'a>(
    mut inputs: &'a [Input<'a>],
    layouts: &[Layout<'_>],
) -> Option<(&'a Input<'a>, u32)> {
    let mut lowest = None;
    while let [input, rest @ ..] = inputs {
        if let (Key::Location(location), None) = (input.key, input.default)
            && !matches!(lowest, Some((_, lower)) if lower < location)
            && !any_feeds(layouts, location)
        {
            lowest = Some((input, location));
        }
        inputs = rest;
    }
    lowest
}
