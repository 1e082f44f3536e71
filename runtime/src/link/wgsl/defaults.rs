//! The option `defaults`: the values of inputs that no attribute feeds.

use crate::link::feeds::Feed;
use crate::link::template::Input;
use crate::text::{Writer, put, same};

/// Assigns its default to each of `inputs` that is used, and is in none of `feeds`.
pub(super) const fn assign(
    mut inputs: &[Input<'_>],
    feeds: &[Feed<'_>],
    indent: &str,
    out: &mut Writer<'_>,
) {
    while let [input, rest @ ..] = inputs {
        if let Some(default) = input.default
            && input.used
            && !is_fed(input, feeds)
        {
            put!(out: indent (input.path) " = " default "; // default\n");
        }
        inputs = rest;
    }
}

const fn is_fed(input: &Input<'_>, mut feeds: &[Feed<'_>]) -> bool {
    while let [feed, rest @ ..] = feeds {
        if same(feed.input.path.as_bytes(), input.path.as_bytes()) {
            return true;
        }
        feeds = rest;
    }
    false
}
