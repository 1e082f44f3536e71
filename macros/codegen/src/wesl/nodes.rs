//! Where the things that WESL keeps or removes start and end, as indices of tokens.
//!
//! A *node* is an import, a directive, a declaration, a member, a parameter, a statement or a clause
//! of a `switch`, with its attributes. Any text is taken, but the results only mean something for
//! text that the `wesl` crate can parse.

use std::ops::Range;

use crate::text::tokens::Tokens;
use crate::text::wesl::{is_condition, is_path_separator};

/// The nodes at module scope, without stray semicolons.
pub(super) fn at_module_scope(tokens: &Tokens<'_>) -> Vec<Range<usize>> {
    let mut nodes = Vec::new();
    let mut start = 0;
    while start < tokens.all().len() {
        if tokens.is(start, b';') {
            start += 1;
        } else {
            let end = end(tokens, start).max(start + 1);
            nodes.push(start..end);
            start = end;
        }
    }
    nodes
}

/// A node's `@if`, `@elif` or `@else`.
pub(super) struct Condition {
    /// The first token of the node, which may be that of another attribute.
    pub(super) node: usize,
    pub(super) attribute: Range<usize>,
}

/// The conditions among the tokens `range`, in order.
pub(super) fn conditions(tokens: &Tokens<'_>, range: Range<usize>) -> Vec<Condition> {
    let mut conditions = Vec::new();
    let mut node = range.start;
    while node < range.end {
        let found = attributes(tokens, node).filter(|found| is_condition(tokens, found.start));
        conditions.extend(found.map(|attribute| Condition { node, attribute }));
        node = after_attributes(tokens, node).max(node + 1);
    }
    conditions
}

/// The first token of the node at `start` that is no part of an attribute.
pub(super) fn after_attributes(tokens: &Tokens<'_>, start: usize) -> usize {
    attributes(tokens, start)
        .last()
        .map_or(start, |attribute| attribute.end)
}

/// The token after the node at `start`. A member or a parameter includes its comma.
pub(super) fn end(tokens: &Tokens<'_>, start: usize) -> usize {
    let first = after_attributes(tokens, start);
    let count = tokens.all().len();
    let next = |from: usize, symbol: u8| {
        let mut outermost = tokens.outermost(from..count);
        let found = outermost.find(|&index| tokens.is(index, symbol));
        found.unwrap_or(count)
    };
    let after_block = |from| tokens.closing(next(from, b'{')) + 1;
    let end = match tokens.text(first) {
        "if" => {
            let mut end = after_block(first);
            while tokens.text(end) == "else" {
                end = after_block(end);
            }
            end
        }
        "{" | "case" | "continuing" | "default" | "fn" | "for" | "loop" | "struct" | "switch"
        | "while" => after_block(first),
        _ if is_colon(tokens, first + 1) => after_item(tokens, first + 2),
        _ => next(first, b';') + 1,
    };
    end.min(count)
}

/// The end of the member or parameter whose type starts at `ty`. A template list may hold commas,
/// so the one that counts is the last before the next item's colon.
fn after_item(tokens: &Tokens<'_>, ty: usize) -> usize {
    let mut end = ty;
    for index in tokens.outermost(ty..tokens.all().len()) {
        match tokens.text(index) {
            ")" | "}" => return index,
            "," => end = index + 1,
            _ if is_colon(tokens, index) => break,
            _ => {}
        }
    }
    end
}

/// Whether the token at `index` is a `:` that is no half of a `::`.
pub(super) fn is_colon(tokens: &Tokens<'_>, index: usize) -> bool {
    tokens.is(index, b':')
        && !is_path_separator(tokens, index)
        && !is_path_separator(tokens, index.saturating_sub(1))
}

/// The attributes that follow each other from the token `start`.
fn attributes(tokens: &Tokens<'_>, start: usize) -> impl Iterator<Item = Range<usize>> {
    let at = |start: usize| {
        let has_arguments = tokens.is(start + 2, b'(');
        tokens.is(start, b'@').then(|| {
            let last = if has_arguments {
                tokens.closing(start + 2)
            } else {
                start + 1
            };
            start..tokens.all().len().min(last + 1)
        })
    };
    std::iter::successors(at(start), move |previous| at(previous.end))
}
