//! Building strings in `const fn`s.
//!
//! rustc interprets this code, and every statement costs. Checking UTF-8 there takes seconds per
//! megabyte, so [`Text`] skips the check, and in exchange takes nothing but whole `str`s.

pub(crate) mod decimal;
pub(crate) mod help;

/// Appends pieces to a [`Writer`]: `put!(out: "stride " [stride] " of " name " " {attribute})`.
///
/// | piece | written as |
/// |---|---|
/// | a literal, a name or `(expression)` | the `&str` itself |
/// | `[expression]` | an unsigned number, in decimal |
/// | `{expression}` | whatever its `write(out)` method writes |
macro_rules! put {
    (@ $out:ident [$number:expr]) => {{
        #[allow(clippy::cast_lossless, reason = "`From` is not const")]
        let number = $number as u64;
        $out.number(number)
    }};
    (@ $out:ident {$value:expr}) => { $value.write($out) };
    (@ $out:ident ($text:expr)) => { $out.push($text) };
    (@ $out:ident $text:expr) => { $out.push($text) };
    ($out:ident: $($piece:tt)+) => {{ $(put!(@ $out $piece);)+ }};
}
pub(crate) use put;

/// A string of up to `N` bytes.
#[derive(Debug)]
pub struct Text<const N: usize> {
    /// `bytes[..len]` is a sequence of whole `str`s.
    bytes: [u8; N],
    len: usize,
}

impl<const N: usize> Text<N> {
    /// A copy of `text`, or an empty string if it does not fit.
    #[must_use]
    pub const fn new(text: &str) -> Self {
        let mut copy = Self {
            bytes: [0; N],
            len: 0,
        };
        copy.writer().push(text);
        copy
    }

    /// A writer that appends to this string.
    pub const fn writer(&mut self) -> Writer<'_> {
        Writer::new(&mut self.bytes, &mut self.len)
    }

    /// What has been written.
    #[must_use]
    #[expect(
        unsafe_code,
        reason = "the checked conversion is too slow in a constant"
    )]
    pub const fn as_str(&self) -> &str {
        // SAFETY: the fields are private, and only a `Writer` changes them. It copies a whole `str`
        // or ASCII digits to `bytes[len..]`, and only then moves `len` to the end of the copy.
        unsafe { core::str::from_utf8_unchecked(self.bytes.split_at(self.len).0) }
    }
}

/// Appends whole `str`s to a byte buffer. Once a piece does not fit, it and all later pieces
/// are only counted.
#[derive(Debug)]
pub struct Writer<'a> {
    bytes: &'a mut [u8],
    len: &'a mut usize,
    /// How far `len` may go: the buffer's length, or 0 once something was dropped.
    room: usize,
    /// The length of all that was dropped.
    dropped: usize,
}

impl<'a> Writer<'a> {
    /// From this length on, one `copy_from_slice` is interpreted faster than a loop.
    const LONG: usize = 32;

    /// A writer that appends at `bytes[*len]` and keeps `len` at the end of what it wrote.
    pub const fn new(bytes: &'a mut [u8], len: &'a mut usize) -> Self {
        let room = bytes.len();
        Self {
            bytes,
            len,
            room,
            dropped: 0,
        }
    }

    /// Appends `text`.
    pub const fn push(&mut self, text: &str) {
        let mut rest = text.as_bytes();
        let mut at = *self.len;
        let end = at + rest.len();
        if end > self.room {
            self.dropped += end - at;
            return self.close();
        }
        let bytes = &mut *self.bytes;
        if end - at >= Self::LONG {
            let place = bytes.split_at_mut(end).0.split_at_mut(at).1;
            place.copy_from_slice(rest);
        } else {
            while let [byte, tail @ ..] = rest {
                bytes[at] = *byte;
                at += 1;
                rest = tail;
            }
        }
        *self.len = end;
    }

    pub(crate) const fn number(&mut self, number: u64) {
        if number >= 10 {
            self.number(number / 10);
        }
        let at = *self.len;
        if at < self.room {
            self.bytes[at] = b'0' + (number % 10) as u8;
            *self.len = at + 1;
        } else {
            self.dropped += 1;
            self.close();
        }
    }

    /// Drops all that is written from here on.
    pub(crate) const fn close(&mut self) {
        self.room = 0;
    }

    /// Whether something was dropped.
    #[must_use]
    pub const fn overflowed(&self) -> bool {
        self.dropped > 0
    }

    /// The room that everything so far would take, whether or not it was dropped.
    #[must_use]
    pub const fn needed(&self) -> usize {
        *self.len + self.dropped
    }

    pub(crate) const fn written(&self) -> &[u8] {
        self.bytes.split_at(*self.len).0
    }
}

/// `a == b`, which a `const fn` cannot write.
#[must_use]
pub(crate) const fn same(mut a: &[u8], mut b: &[u8]) -> bool {
    if a.len() != b.len() {
        return false;
    }
    while let ([x, a_rest @ ..], [y, b_rest @ ..]) = (a, b) {
        if *x != *y {
            return false;
        }
        (a, b) = (a_rest, b_rest);
    }
    true
}

/// Whether two names differ only in case and underscores, as `base_uv` and `baseUV` do.
pub(crate) const fn same_name(a: &str, b: &str) -> bool {
    let mut a = a.as_bytes();
    let mut b = b.as_bytes();
    loop {
        match (a, b) {
            ([b'_', rest @ ..], _) => a = rest,
            (_, [b'_', rest @ ..]) => b = rest,
            ([x, a_rest @ ..], [y, b_rest @ ..]) if x.eq_ignore_ascii_case(y) => {
                a = a_rest;
                b = b_rest;
            }
            _ => return a.is_empty() && b.is_empty(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_of_every_length_are_joined() {
        let long = "a piece that is long enough for the single copy";
        let mut text = Text::<128>::new("größe ");
        let out = &mut text.writer();
        put!(out: [0] " " [10] " " [u64::MAX] " " long);
        assert!(!out.overflowed());
        assert_eq!(
            text.as_str(),
            "größe 0 10 18446744073709551615 a piece that is long enough for the single copy"
        );
    }

    #[test]
    fn a_character_that_does_not_fit_is_dropped_whole_with_all_after_it() {
        let mut text = Text::<4>::new("abc");
        let out = &mut text.writer();
        put!(out: "é" "d" [1]);
        assert!(out.overflowed());
        assert_eq!(out.needed(), "abcéd1".len());
        assert_eq!(text.as_str(), "abc");
    }

    #[test]
    fn the_last_byte_is_usable() {
        assert_eq!(Text::<3>::new("abc").as_str(), "abc");
        let mut text = Text::<3>::new("a");
        let out = &mut text.writer();
        put!(out: [123]);
        assert!(out.overflowed());
        assert_eq!(text.as_str(), "a12");
    }
}
