//! The vertex inputs that no attribute feeds. They are one fault, because they mostly have one cause.

use crate::layout::Layout;
use crate::layout::limits::MAX_LOCATIONS;
use crate::link::report::Report;
use crate::link::template::{Input, Key};
use crate::link::wgsl::Arm;
use crate::text::help::HELP;
use crate::text::put;

/// How many inputs a message names after the first.
const SHOWN: usize = 8;

/// The inputs that have neither an attribute nor a default, in the order of the text.
pub(super) struct Unfed<'a> {
    inputs: [Option<&'a Input<'a>>; MAX_LOCATIONS],
    pub(super) len: usize,
}

impl<'a> Unfed<'a> {
    pub(super) const fn new() -> Self {
        Self {
            inputs: [None; MAX_LOCATIONS],
            len: 0,
        }
    }

    pub(super) const fn push(&mut self, input: &'a Input<'a>) {
        self.inputs[self.len] = Some(input);
        self.len += 1;
    }

    /// `arm` is the pool's layout that was checked, if the vertices are in a pool.
    pub(super) const fn report(&self, arm: Option<&Arm<'_>>, report: &mut Report) {
        let [Some(first), others @ ..] = self.inputs.split_at(self.len).0 else {
            return;
        };
        let Key::Location(location) = first.key else {
            unreachable!();
        };
        let out = &mut report.about(first);
        put!(out: " is fed by no attribute");
        let is_fed_elsewhere = if let Some(Arm { pool, number }) = arm
            && any_feeds(pool.layouts(), location)
        {
            put!(out: " of layout " [*number] " of the pool, which starts with "
                {pool.layouts()[*number].attribute(0)});
            true
        } else {
            false
        };
        let mut shown = 0;
        while shown < others.len()
            && shown < SHOWN
            && let Some(other) = others[shown]
        {
            put!(out: (if shown == 0 { ", nor is `" } else { " or `" }) (other.name) "`");
            shown += 1;
        }
        if shown < others.len() {
            put!(out: " or any of " [others.len() - shown] " more");
        }
        if is_fed_elsewhere {
            put!(out: HELP "add a field to that layout, or give its meshes a value, as in `defaults("
                (first.name) " = ..)`");
        } else if others.is_empty() {
            put!(out: HELP "add a field for the input, put `#[vertex(location = " [location]
                ")]` on an existing field, or remove the input");
        } else {
            put!(out: HELP "add their struct to `buffers`, add a field for each, or remove the inputs");
        }
    }
}

/// Whether one of `layouts` has an attribute at `location`.
pub(super) const fn any_feeds(mut layouts: &[Layout<'_>], location: u32) -> bool {
    while let [layout, rest @ ..] = layouts {
        let mut index = 0;
        while index < layout.len() {
            if layout.attribute(index).location == location {
                return true;
            }
            index += 1;
        }
        layouts = rest;
    }
    false
}
