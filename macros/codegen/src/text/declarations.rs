//! Where the module-scope declarations of valid WGSL are, as indices of tokens.

use std::collections::HashMap;
use std::ops::Range;

use super::tokens::Tokens;
use super::wesl::declares;

/// The token that names each module-scope declaration.
#[derive(Debug)]
pub(crate) struct Declarations<'s>(HashMap<&'s str, usize>);

/// The parts of a function.
pub(crate) struct Function {
    /// The `(` of the parameter list.
    pub(crate) open: usize,
    /// Its `)`.
    pub(crate) close: usize,
    /// The `{` of the body.
    pub(crate) body_open: usize,
    /// Its `}`.
    pub(crate) body_close: usize,
}

/// A function's parameter or a struct's member.
pub(crate) struct Item {
    pub(crate) name: usize,
    /// From its first attribute to its comma, if it has one.
    pub(crate) tokens: Range<usize>,
}

impl<'s> Declarations<'s> {
    pub(crate) fn new(tokens: &Tokens<'s>) -> Self {
        let end = tokens.all().len();
        let names = tokens
            .outermost(0..end)
            .filter_map(|index| match tokens.text(index) {
                "var" if tokens.is(index + 1, b'<') => {
                    let close = (index..end).find(|&close| tokens.is(close, b'>'))?;
                    Some(close + 1)
                }
                _ => declares(tokens, index).then_some(index + 1),
            });
        Self(names.map(|name| (tokens.text(name), name)).collect())
    }

    pub(crate) fn get(&self, name: &str) -> Option<usize> {
        self.0.get(name).copied()
    }
}

impl Function {
    /// The function whose name is the token `name`.
    pub(crate) fn at(tokens: &Tokens<'_>, name: usize) -> Self {
        let open = name + 1;
        let end = tokens.all().len();
        let body_open = tokens
            .outermost(open..end)
            .find(|&index| tokens.is(index, b'{'))
            .unwrap_or(end);
        Self {
            open,
            close: tokens.closing(open),
            body_open,
            body_close: tokens.closing(body_open),
        }
    }

    /// The tokens between the braces.
    pub(crate) fn body(&self) -> Range<usize> {
        self.body_open + 1..self.body_close
    }
}

/// The parameters of the function, or the members of the struct, whose name is the token `name`.
pub(crate) fn items(tokens: &Tokens<'_>, name: usize) -> Vec<Item> {
    let open = name + 1;
    let close = tokens.closing(name + 1);
    // A template list may hold commas, but never a colon. So each colon marks an item, which
    // starts after the last comma before it.
    let mut items: Vec<Item> = Vec::new();
    let mut start = open + 1;
    for index in tokens.outermost(open + 1..close) {
        if tokens.is(index, b',') {
            start = index + 1;
        } else if tokens.is(index, b':') {
            if let Some(previous) = items.last_mut() {
                previous.tokens.end = start;
            }
            items.push(Item {
                name: index - 1,
                tokens: start..close,
            });
        }
    }
    items
}
