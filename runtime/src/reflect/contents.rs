//! What a buffer holds, in a form that two shaders can compare.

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

    /// The first member of these that `other` does not have in its place, and what `other` has
    /// there. That is empty if `other` has ended.
    pub(crate) const fn first_missing_in(self, other: Self) -> Option<(&'a str, &'a str)> {
        let mut own = self.0.as_bytes();
        let mut others = other.0.as_bytes();
        let mut line = 0;
        while let ([a, own_rest @ ..], [b, others_rest @ ..]) = (own, others)
            && *a == *b
        {
            own = own_rest;
            others = others_rest;
            if *a == b'\n' {
                line = self.0.len() - own.len();
            }
        }
        if own.is_empty() {
            None
        } else {
            Some((self.line_at(line), other.line_at(line)))
        }
    }

    /// The first members that differ. One side may stop early, and still reads the right bytes.
    #[must_use]
    pub fn conflict(self, other: Self) -> Option<(&'a str, &'a str)> {
        let difference = self.first_missing_in(other);
        difference.filter(|(_, other)| !other.is_empty())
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
