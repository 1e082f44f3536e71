//! Just enough of WGSL's lexical structure to tell code from comments and to match brackets.
//!
//! It takes any text, valid or not. Operators come out one character at a time, which also spares
//! it from telling `>>` from the ends of two template lists.

use std::collections::HashSet;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// An identifier or a keyword.
    Word,
    /// A number, or its part up to the sign of an exponent.
    Number,
    /// One ASCII character.
    Symbol(u8),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

/// The tokens of a text. All that lies between two of them is blankspace and comments.
#[derive(Debug)]
pub(crate) struct Tokens<'s> {
    source: &'s str,
    tokens: Vec<Token>,
}

impl<'s> Tokens<'s> {
    pub(crate) fn new(source: &'s str) -> Self {
        let mut tokens = Vec::with_capacity(source.len() / 4);
        let mut start = 0;
        while start < source.len() {
            // Much of a text is single spaces.
            if source.as_bytes()[start] == b' ' {
                start += 1;
                continue;
            }
            let (kind, length) = scan(&source[start..]);
            let end = start + length;
            if let Some(kind) = kind {
                tokens.push(Token { kind, start, end });
            }
            start = end;
        }
        Self { source, tokens }
    }

    pub(crate) fn source(&self) -> &'s str {
        self.source
    }

    pub(crate) fn all(&self) -> &[Token] {
        &self.tokens
    }

    /// The text of the token at `index`. Past the last, it is empty.
    pub(crate) fn text(&self, index: usize) -> &'s str {
        self.tokens
            .get(index)
            .map_or("", |token| &self.source[token.start..token.end])
    }

    /// Where the token at `index` starts. Past the last, that is the end of the text.
    pub(crate) fn start(&self, index: usize) -> usize {
        self.tokens
            .get(index)
            .map_or(self.source.len(), |token| token.start)
    }

    pub(crate) fn end(&self, index: usize) -> usize {
        self.tokens[index].end
    }

    /// Whether the token at `index` is `symbol`.
    pub(crate) fn is(&self, index: usize, symbol: u8) -> bool {
        self.tokens
            .get(index)
            .is_some_and(|token| token.kind == Kind::Symbol(symbol))
    }

    /// The index of the first token that starts at or after the byte `offset`.
    pub(crate) fn at(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.start < offset)
    }

    /// The comments between the token at `index` and the one before it.
    #[cfg(any(feature = "rust", feature = "wesl"))]
    pub(crate) fn comments_before(&self, index: usize) -> impl Iterator<Item = &'s str> + use<'s> {
        let start = index.checked_sub(1).map_or(0, |before| self.end(before));
        let mut gap = &self.source[start..self.start(index)];
        let pieces = std::iter::from_fn(move || {
            let piece;
            (piece, gap) = gap.split_at(scan(gap).1);
            (!piece.is_empty()).then_some(piece)
        });
        pieces.filter(|piece| piece.starts_with('/'))
    }

    /// Where the block comment that the text ends inside starts, if there is one.
    pub(crate) fn unclosed_comment(&self) -> Option<usize> {
        let mut rest = &self.source[self.tokens.last().map_or(0, |token| token.end)..];
        while !rest.is_empty() {
            if rest.starts_with("/*") && block_comment(rest.as_bytes()).is_none() {
                return Some(self.source.len() - rest.len());
            }
            rest = &rest[scan(rest).1..];
        }
        None
    }

    /// The first of `vp_`, `vp1_`, `vp2_`, … that no word of the text starts with.
    pub(crate) fn free_prefix(&self) -> String {
        if !self.source.contains("vp") {
            return "vp_".to_owned();
        }
        let words = self.tokens.iter().filter(|token| token.kind == Kind::Word);
        let taken: HashSet<_> = words
            .filter_map(|word| self.source[word.start..word.end].strip_prefix("vp"))
            .filter_map(|rest| Some(rest.split_once('_')?.0))
            .collect();
        let mut number = 0;
        let mut infix = String::new();
        while taken.contains(infix.as_str()) {
            number += 1;
            infix = format!("{number}");
        }
        format!("vp{infix}_")
    }

    /// The index of the bracket that closes the one at `open`, or else the number of tokens.
    pub(crate) fn closing(&self, open: usize) -> usize {
        let mut depth = 0_usize;
        for (index, token) in self.tokens.iter().enumerate().skip(open) {
            match token.kind {
                Kind::Symbol(b'(' | b'[' | b'{') => depth += 1,
                Kind::Symbol(b')' | b']' | b'}') if depth <= 1 => return index,
                Kind::Symbol(b')' | b']' | b'}') => depth -= 1,
                _ => {}
            }
        }
        self.tokens.len()
    }

    /// The indices in `range`, less those inside or at the end of a bracket that opens there.
    pub(crate) fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let next = move |&index: &usize| match self.tokens.get(index)?.kind {
            Kind::Symbol(b'(' | b'[' | b'{') => Some(self.closing(index) + 1),
            _ => Some(index + 1),
        };
        std::iter::successors(Some(range.start), next).take_while(move |&index| index < range.end)
    }
}

/// The kind and the length of what `text` starts with. Blankspace and comments have no kind.
fn scan(text: &str) -> (Option<Kind>, usize) {
    let bytes = text.as_bytes();
    match *bytes {
        [b'/', b'/', ..] => (None, text.find(is_line_break).unwrap_or(text.len())),
        [b'/', b'*', ..] => (None, block_comment(bytes).unwrap_or(text.len())),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Some(Kind::Number), word(text, true)),
        [b' ' | b'\t'..=b'\r', ..] => {
            let mut rest = bytes;
            while let [b' ' | b'\t'..=b'\r', later @ ..] = rest {
                rest = later;
            }
            (None, bytes.len() - rest.len())
        }
        [0x80..=0xff, ..] if text.starts_with(is_blank) => {
            (None, text.find(|c| !is_blank(c)).unwrap_or(text.len()))
        }
        [b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80..=0xff, ..] => {
            (Some(Kind::Word), word(text, false))
        }
        [symbol, ..] => (Some(Kind::Symbol(symbol)), 1),
        [] => (None, 0),
    }
}

/// The length of the word or number that `text` starts with. Outside comments, valid WGSL has no
/// other characters beyond ASCII than blankspace and names.
///
/// This matches bytes because a macro runs unoptimised, where searching a `str` takes ten times as long.
fn word(text: &str, takes_points: bool) -> usize {
    let mut rest = text.as_bytes();
    loop {
        rest = match rest {
            // 0x80 to 0xbf continue a character, and higher bytes start one.
            [
                b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | 0x80..=0xbf,
                later @ ..,
            ] => later,
            [0xc0..=0xff, later @ ..] if !text[text.len() - rest.len()..].starts_with(is_blank) => {
                later
            }
            [b'.', later @ ..] if takes_points => later,
            _ => return text.len() - rest.len(),
        };
    }
}

/// The length of the block comment that `text` starts with, if it ends. Block comments nest.
fn block_comment(text: &[u8]) -> Option<usize> {
    let mut depth = 1_usize;
    let mut rest = &text[2..];
    while depth > 0 {
        (depth, rest) = match rest {
            [b'/', b'*', rest @ ..] => (depth + 1, rest),
            [b'*', b'/', rest @ ..] => (depth - 1, rest),
            [_, rest @ ..] => (depth, rest),
            [] => return None,
        };
    }
    Some(text.len() - rest.len())
}

fn is_line_break(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\u{200e}' | '\u{200f}') || is_line_break(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(source: &str) -> Vec<&str> {
        let tokens = Tokens::new(source);
        (0..tokens.all().len()).map(|i| tokens.text(i)).collect()
    }

    #[test]
    fn comments_nest_and_hide_code() {
        assert_eq!(texts("a/* /* @vertex */ fn */b// c /*\nd"), ["a", "b", "d"]);
        assert_eq!(texts("a/*/ b */c/**/d"), ["a", "c", "d"]);
        assert_eq!(texts("a /* never closed"), ["a"]);
    }

    #[test]
    fn every_line_break_of_the_specification_ends_a_comment() {
        for end in [
            '\n', '\u{b}', '\u{c}', '\r', '\u{85}', '\u{2028}', '\u{2029}',
        ] {
            assert_eq!(texts(&format!("a// b{end}c")), ["a", "c"]);
        }
    }

    #[test]
    fn names_are_in_any_script_and_end_at_any_blankspace() {
        assert_eq!(
            texts("größe\u{200e}位置_1\u{200f}_x"),
            ["größe", "位置_1", "_x"]
        );
    }

    #[test]
    fn a_number_keeps_its_point_and_a_member_does_not() {
        assert_eq!(texts("1.f+.5*v.x"), ["1.f", "+", ".5", "*", "v", ".", "x"]);
    }

    #[test]
    #[cfg(feature = "rust")]
    fn the_comments_before_a_token_come_without_the_blankspace() {
        let tokens = Tokens::new("/* a */ x // b\n /* c */ y z");
        assert!(tokens.comments_before(0).eq(["/* a */"]));
        assert!(tokens.comments_before(1).eq(["// b", "/* c */"]));
        assert_eq!(tokens.comments_before(2).count(), 0);
    }

    #[test]
    fn brackets_are_stepped_over() {
        let tokens = Tokens::new("a(b[c]){d}e(");
        assert_eq!(tokens.closing(1), 6);
        assert_eq!(tokens.closing(11), 12);
        assert!(tokens.outermost(0..12).eq([0, 1, 7, 10, 11]));
        assert!(tokens.outermost(0..7).eq([0, 1]));
    }
}
