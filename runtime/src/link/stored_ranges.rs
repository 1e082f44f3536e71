//! Refusing to store a range in steps that are too fine for `f32` arithmetic.
//!
//! Such a store would move a loaded value to another code, and further at each pass.

use super::feeds::Feed;
use super::report::Report;
use crate::format::components::LastStep;
use crate::text::help::HELP;
use crate::text::put;

/// Checks the members of an accessor that stores.
pub(super) const fn check(mut feeds: &[Feed<'_>], report: &mut Report) {
    while let [feed, rest @ ..] = feeds {
        feeds = rest;
        let Some(LastStep::Range(range)) = feed.components.last_step else {
            continue;
        };
        let most = range.storable_bits();
        let stored = feed.input.ty.width as usize;
        let mut index = 0;
        while index < stored && feed.components.each[index].width <= most {
            index += 1;
        }
        if index == stored {
            continue;
        }
        let out = &mut report.about(feed.input);
        put!(out: " is stored in " [feed.components.each[index].width] " bits over `" {range}
            "`, but `f32` arithmetic is too coarse for such steps, so storing a loaded value could \
            change it" HELP);
        if most > 0 {
            put!(out: "give the field `bits = " [most] "` or fewer, or ");
        }
        put!(out: "remove the field's `bits` and `range` to store whole floats");
    }
}
