//! The WGSL of one file. What is removed leaves blankspace, so lines and columns keep their numbers.

use std::collections::BTreeMap;
use std::ops::Range;

use super::decisions::Global;
use super::reading::Reading;
use crate::text::tokens::Tokens;

pub(super) fn text(reading: &Reading<'_>, renamed: &BTreeMap<Global, String>) -> String {
    let tokens = &reading.tokens;
    let source = tokens.source();
    let bytes = |range: &Range<usize>| tokens.start(range.start)..tokens.end(range.end - 1);
    let nodes = reading.removed_nodes.iter();
    let comments = nodes.flat_map(|node| comments_of(tokens, node.start));
    let removed = reading.removed_nodes.iter().chain(&reading.removed_tokens);
    let blanks = removed.map(bytes).chain(comments).map(|range| {
        let blank = source[range.clone()].chars();
        let blank = blank.map(|c| if c == '\n' { c } else { ' ' });
        (range, blank.collect())
    });
    let names = reading.declarations.iter().flatten().filter_map(|word| {
        let global = word.global.as_ref()?;
        let name = renamed.get(global).unwrap_or(&global.name);
        Some((bytes(&(word.token..word.token + 1)), name.clone()))
    });
    let mut edits: Vec<(Range<usize>, String)> = blanks.chain(names).collect();
    edits.sort_by_key(|(range, _)| range.start);

    let edited = reading.file.source.edited("", &edits);
    let lines = edited.text().trim_end().split('\n');
    let lines = lines.flat_map(|line| [line.trim_end_matches([' ', '\t']), "\n"]);
    lines.collect()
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
