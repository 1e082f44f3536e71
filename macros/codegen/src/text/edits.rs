//! Changes to the user's text that keep every comment, and every line where it was.

use std::cmp::Reverse;
use std::ops::Range;

use super::tokens::Tokens;

/// Changes that are gathered in any order, and applied at once.
pub(crate) struct Edits<'a> {
    tokens: &'a Tokens<'a>,
    edits: Vec<Edit>,
}

struct Edit {
    bytes: Range<usize>,
    /// `None` for a hole.
    text: Option<String>,
}

impl<'a> Edits<'a> {
    pub(crate) fn new(tokens: &'a Tokens<'a>) -> Self {
        let edits = Vec::new();
        Self { tokens, edits }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.edits.is_empty()
    }

    /// Inserts `text`, which has no line break, after a token and after what is already there.
    pub(crate) fn insert_after(&mut self, token: usize, text: String) {
        self.after(token, Some(text));
    }

    /// Leaves a place after a token for the link to fill.
    pub(crate) fn hole_after(&mut self, token: usize) {
        self.after(token, None);
    }

    fn after(&mut self, token: usize, text: Option<String>) {
        let at = self.tokens.end(token);
        self.edits.push(Edit {
            bytes: at..at,
            text,
        });
    }

    /// Puts `text` in the place of `tokens`. The comments and line breaks among them follow it.
    /// Other edits among them are void.
    pub(crate) fn replace(&mut self, tokens: Range<usize>, text: String) {
        let end = self.tokens.end(tokens.end - 1);
        self.replace_up_to(tokens, end, text);
    }

    /// Removes `tokens` and the spaces after them, but no comment or line break.
    pub(crate) fn remove(&mut self, tokens: Range<usize>) {
        let end = self.tokens.start(tokens.end);
        self.replace_up_to(tokens, end, String::new());
    }

    fn replace_up_to(&mut self, tokens: Range<usize>, end: usize, mut text: String) {
        let bytes = self.tokens.start(tokens.start)..end;
        for token in tokens {
            let gap = self.tokens.end(token)..self.tokens.start(token + 1).min(end);
            let gap = &self.tokens.source()[gap];
            if gap.contains(|c| c != ' ' && c != '\t') {
                text += gap;
            }
        }
        let text = Some(text);
        self.edits.push(Edit { bytes, text });
    }

    /// The edited text, and where its holes are.
    pub(crate) fn apply(mut self) -> (String, Vec<usize>) {
        // At one place, insertions keep their order and come before what is replaced from there.
        self.edits
            .sort_by_key(|Edit { bytes, .. }| (bytes.start, !bytes.is_empty(), Reverse(bytes.end)));
        let source = self.tokens.source();
        let mut edited = String::with_capacity(source.len());
        let mut holes = Vec::new();
        let mut copied = 0;
        for Edit { bytes, text } in self.edits {
            if bytes.start < copied {
                continue;
            }
            edited += &source[copied..bytes.start];
            match text {
                Some(text) => edited += &text,
                None => holes.push(edited.len()),
            }
            copied = bytes.end;
        }
        edited += &source[copied..];
        (edited, holes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(source: &str, edit: impl FnOnce(&mut Edits<'_>)) -> (String, Vec<usize>) {
        let tokens = Tokens::new(source);
        let mut edits = Edits::new(&tokens);
        edit(&mut edits);
        edits.apply()
    }

    #[test]
    fn comments_and_line_breaks_outlive_their_tokens() {
        let (text, _) = edited("a b /* c */ d\te // f\n g h", |edits| edits.remove(1..5));
        assert_eq!(text, "a  /* c */  // f\n h");
    }

    #[test]
    fn a_replacement_keeps_the_space_after_it_and_voids_the_edits_inside_it() {
        let (text, _) = edited("a f(g(x)) b", |edits| {
            edits.insert_after(5, ", y".to_owned());
            edits.replace(1..2, "h".to_owned());
            edits.replace(1..8, "z".to_owned());
        });
        assert_eq!(text, "a z b");
    }

    #[test]
    fn insertions_at_one_place_keep_their_order() {
        let (text, holes) = edited("(x)", |edits| {
            edits.remove(1..2);
            edits.insert_after(0, "a".to_owned());
            edits.hole_after(0);
            edits.insert_after(0, "b".to_owned());
        });
        assert_eq!((text.as_str(), holes), ("(ab)", vec![2]));
    }
}
