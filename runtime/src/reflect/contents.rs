//! What a buffer holds, in a form that two shaders can compare.

use crate::text::same;

/// The members of a buffer or of the immediates, each on a line that ends in `\n`:
///
/// ```text
/// `time: f32` at byte 0
/// `scale: vec2<f32>` at byte 8
/// ```
///
/// Empty for a texture or a sampler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Contents<'a>(pub &'a str);

impl<'a> Contents<'a> {
    /// Those of anything but a buffer.
    pub const NONE: Self = Self("");

    /// The first member of these that `other` lacks, and what `other` has in its place. That is empty
    /// if `other` has ended.
    pub(crate) const fn first_missing_in(self, other: Self) -> Option<(&'a str, &'a str)> {
        let mut own = 0;
        let mut unmatched = 0;
        while own < self.0.len() {
            let member = self.line_at(own);
            // `other` may name members in between, which are padding here.
            let mut at = unmatched;
            while at < other.0.len() && !same(other.line_at(at).as_bytes(), member.as_bytes()) {
                at += other.line_at(at).len() + 1;
            }
            if at == other.0.len() {
                return Some((member, other.line_at(unmatched)));
            }
            own += member.len() + 1;
            unmatched = at + member.len() + 1;
        }
        None
    }

    /// The first members that differ. One side may leave members out, and still reads the right bytes.
    #[must_use]
    pub fn conflict(self, other: Self) -> Option<(&'a str, &'a str)> {
        let differ = |a: Self, b| a.first_missing_in(b).filter(|(_, b)| !b.is_empty());
        differ(other, self).and(differ(self, other))
    }

    const fn line_at(self, start: usize) -> &'a str {
        let text = self.0.split_at(start).1;
        let mut end = 0;
        while end < text.len() && text.as_bytes()[end] != b'\n' {
            end += 1;
        }
        text.split_at(end).0
    }
}
