//! Where the things that WESL keeps or removes start and end, as indices of tokens.
//!
//! A *node* is an import, a directive, a declaration, a member, a parameter, a statement or a clause
//! of a `switch`, with its attributes. naga never sees a node that is removed, so the mistakes that
//! would make one node swallow the next are found here.

use std::ops::Range;

use super::code::Code;
use crate::error::Error;
use crate::help::Help as _;
use crate::text::tokens::{Kind, Tokens};
use crate::text::wesl::{declares, is_path_separator, is_visibility, is_word};

/// Refuses a bracket that has no partner, or that an `@` would take as its name.
/// All other functions here rely on that.
pub(super) fn check_brackets(code: &Code<'_>) -> Result<(), Error> {
    let mut open = Vec::new();
    for (index, token) in code.tokens.all().iter().enumerate() {
        match token.kind {
            Kind::Symbol(b'(') => open.push((index, b')')),
            Kind::Symbol(b'[') => open.push((index, b']')),
            Kind::Symbol(b'{') => open.push((index, b'}')),
            Kind::Symbol(found @ (b')' | b']' | b'}')) => match open.last() {
                Some(&(_, close)) if close == found => _ = open.pop(),
                Some(_) => break,
                None => {
                    let message = "this bracket closes nothing".help("remove it");
                    return Err(code.fault(index, &message));
                }
            },
            Kind::Symbol(b'@') if !is_word(&code.tokens, index + 1) => {
                let message = "this `@` has no name".help("write the attribute, or remove the `@`");
                return Err(code.fault(index, &message));
            }
            _ => {}
        }
    }
    open.pop().map_or(Ok(()), |(index, close)| {
        let remedy = format!("add its `{}`", char::from(close));
        Err(code.fault(index, &"this bracket is never closed".help(remedy)))
    })
}

/// The attributes that follow each other from the token `start`.
pub(super) fn attributes(tokens: &Tokens<'_>, start: usize) -> impl Iterator<Item = Range<usize>> {
    let at = |start: usize| {
        tokens.is(start, b'@').then(|| {
            // In `@else (*p).x = 1;`, the bracket starts the statement.
            let has_arguments = tokens.is(start + 2, b'(') && tokens.text(start + 1) != "else";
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

/// The first token of the node at `start` that is no attribute, `public` or `private`.
pub(super) fn keyword(tokens: &Tokens<'_>, start: usize) -> usize {
    let last = attributes(tokens, start).last();
    let first = last.map_or(start, |attribute| attribute.end);
    first + usize::from(is_visibility(tokens, first))
}

/// The token of the name that `keyword` declares.
pub(super) fn name(tokens: &Tokens<'_>, keyword: usize) -> usize {
    if !tokens.is(keyword + 1, b'<') {
        return keyword + 1;
    }
    let close =
        (keyword..tokens.all().len()).find(|&index| matches!(tokens.text(index), ">" | ";"));
    close.unwrap_or(keyword) + 1
}

/// The token after the node at `start`. A member or a parameter includes its comma.
pub(super) fn end(code: &Code<'_>, start: usize) -> Result<usize, Error> {
    let tokens = &code.tokens;
    let first = keyword(tokens, start);
    match tokens.text(first) {
        "if" => {
            let mut end = after_block(code, first)?;
            while tokens.text(end) == "else" {
                end = after_block(code, end)?;
            }
            Ok(end)
        }
        "{" | "case" | "continuing" | "default" | "fn" | "for" | "loop" | "struct" | "switch"
        | "while" => after_block(code, first),
        _ if is_colon(tokens, first + 1) => Ok(after_item(tokens, first + 2)),
        _ => after_semicolon(code, first),
    }
}

fn after_block(code: &Code<'_>, first: usize) -> Result<usize, Error> {
    let tokens = &code.tokens;
    let mut rest = tokens.outermost(first..tokens.all().len());
    match rest.find(|&index| matches!(tokens.text(index), "{" | "}" | ";")) {
        Some(open) if tokens.is(open, b'{') => Ok(tokens.closing(open) + 1),
        _ => {
            let message = format!("this `{}` has no body", tokens.text(first));
            Err(code.fault(first, &message.help("put the body between `{` and `}`")))
        }
    }
}

fn after_semicolon(code: &Code<'_>, first: usize) -> Result<usize, Error> {
    let tokens = &code.tokens;
    let count = tokens.all().len();
    let is_end = |&index: &usize| match tokens.text(index) {
        ";" | "@" | "}" | ")" => true,
        "{" => tokens.text(first) != "import",
        _ => index > first && starts_statement(tokens, index),
    };
    let end = tokens.outermost(first..count).find(is_end).unwrap_or(count);
    if tokens.is(end, b';') {
        return Ok(end + 1);
    }
    Err(code.fault(end - 1, &"expected `;` after this".help("add the `;`")))
}

/// Whether the token at `index` is a word that cannot continue what stands before it.
fn starts_statement(tokens: &Tokens<'_>, index: usize) -> bool {
    let before = tokens.all()[index - 1];
    let is_complete = match tokens.text(index - 1) {
        ")" | "]" => true,
        "+" | "-" => ["++", "--"]
            .iter()
            .any(|it| tokens.source()[..before.end].ends_with(it)),
        "break" => tokens.text(index) != "if",
        "alias" | "as" | "const" | "const_assert" | "enable" | "if" | "import" | "let"
        | "override" | "requires" | "return" | "var" => false,
        _ => matches!(before.kind, Kind::Word | Kind::Number),
    };
    match tokens.text(index) {
        "as" => false,
        "let" | "return" => true,
        _ => declares(tokens, index) || (is_complete && is_word(tokens, index)),
    }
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
