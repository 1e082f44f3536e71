//! The text of one file, and edits to it. What is removed leaves blankspace, so lines and columns
//! keep their numbers.

use std::ops::Range;

use bumpalo::Bump;

use crate::analysis::diagnostic;
use crate::error::Error;
use crate::text::source::Source;
use crate::text::tokens::Tokens;

pub(super) struct Code<'a> {
    pub(super) source: Source,
    pub(super) tokens: Tokens<'a>,
}

/// Changes to ranges of tokens, which do not overlap.
#[derive(Default)]
pub(super) struct Edits {
    /// Removed with the comments that describe them.
    pub(super) nodes: Vec<Range<usize>>,
    /// Removed alone.
    pub(super) tokens: Vec<Range<usize>>,
    names: Vec<(usize, String)>,
}

impl Edits {
    /// Removes the brace at `open`, and the one that closes it.
    pub(super) fn remove_braces(&mut self, tokens: &Tokens<'_>, open: usize) {
        let braces = [open, tokens.closing(open)];
        self.tokens.extend(braces.map(|brace| brace..brace + 1));
    }

    /// Puts `name` where the last word of `path` is, and removes the rest.
    pub(super) fn replace(&mut self, path: &Range<usize>, name: &str) {
        let last = path.end - 1;
        if path.start < last {
            self.tokens.push(path.start..last);
        }
        self.names.push((last, name.to_owned()));
    }
}

impl<'a> Code<'a> {
    pub(super) fn new(arena: &'a Bump, source: Source) -> Self {
        let tokens = Tokens::new(arena.alloc_str(source.text()));
        Self { source, tokens }
    }

    /// `message`, with an excerpt that marks `token`.
    pub(super) fn fault(&self, token: usize, message: &str) -> Error {
        let start = self.tokens.start(token);
        let end = start + self.tokens.text(token).len();
        diagnostic::at(&self.source, start..end, message)
    }

    /// `mesh.wesl:7`.
    pub(super) fn place(&self, token: usize) -> String {
        self.source.place(self.tokens.start(token))
    }

    pub(super) fn edited(&self, edits: &Edits) -> Source {
        let tokens = &self.tokens;
        let bytes = |range: &Range<usize>| tokens.start(range.start)..tokens.end(range.end - 1);
        let nodes = edits.nodes.iter();
        let comments = nodes.flat_map(|node| comments_of(tokens, node.start));
        let removed = edits.nodes.iter().chain(&edits.tokens);
        let blanks = removed.map(bytes).chain(comments).map(|range| {
            let blank = tokens.source()[range.clone()].chars();
            let blank = blank.map(|c| if c == '\n' { c } else { ' ' });
            (range, blank.collect())
        });
        let names = edits.names.iter();
        let names = names.map(|(token, name)| (bytes(&(*token..token + 1)), name.clone()));
        let mut changes: Vec<(Range<usize>, String)> = blanks.chain(names).collect();
        changes.sort_by_key(|(range, _)| range.start);
        self.source.edited("", &changes)
    }
}

/// The bytes of the comments that describe the node at the token `start`. Those at the end of the
/// previous line do not, nor does the heading of a file.
fn comments_of(tokens: &Tokens<'_>, start: usize) -> Vec<Range<usize>> {
    let source = tokens.source();
    let gap = start.checked_sub(1).map_or(0, |before| tokens.end(before));
    let mut end = gap;
    let mut comments = Vec::new();
    for comment in tokens.comments_before(start) {
        let at = end + source[end..].find('/').unwrap_or(0);
        end = at + comment.len();
        let is_doc = comment.starts_with("///") || comment.starts_with("/**");
        if is_doc || (start > 0 && source[gap..at].contains('\n')) {
            comments.push(at..end);
        }
    }
    comments
}
