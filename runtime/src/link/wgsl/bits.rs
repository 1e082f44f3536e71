//! Where a component's bits are among an element's words, and how to get at them.
//!
//! Only shifts and masks are used. `extractBits` does not exist in GLSL ES 3.0, and the `unpack`
//! builtins for normalised values do not clamp, or miscompile, on some back ends.

use super::shape::Shape;
use crate::link::feeds::Feed;
use crate::text::{Writer, put};

/// Up to 32 bits that start `shift` bits into a word, and may go on into the next.
///
/// ```text
///  31   word + 1    0 31     word     0
/// │            ▒▒▒▒▒│▒▒▒▒▒▒▒          │
///              └── width ──┘└─ shift ─┘
/// ```
#[derive(Clone, Copy)]
pub(super) struct Bits {
    pub(super) word: u32,
    pub(super) shift: u32,
    pub(super) width: u32,
    shape: Shape,
}

pub(super) const SWIZZLES: [&str; 4] = [".x", ".y", ".z", ".w"];

impl Bits {
    /// The bits of a feed's component `index`. For a `float64`, these are the low half.
    pub(super) const fn of(feed: &Feed<'_>, index: u32, shape: Shape) -> Self {
        let component = &feed.components.each[index as usize];
        let bit = feed.offset % 4 * 8 + component.first_bit;
        let width = component.width;
        Self {
            word: feed.offset / 4 + bit / 32,
            shift: bit % 32,
            width: if width > 32 { 32 } else { width },
            shape,
        }
    }

    /// The same bits of the next word: the high half of a `float64`.
    pub(super) const fn high(mut self) -> Self {
        self.word += 1;
        self
    }

    /// The largest number that fits, with or without a sign bit.
    pub(super) const fn largest(self, signed: bool) -> u32 {
        u32::MAX >> (32 - self.width) >> signed as u32
    }

    /// Writes the bits as a `u32`.
    pub(super) const fn write(self, out: &mut Writer<'_>) {
        let shift = self.shift;
        let end = self.shift + self.width;
        let masked = self.width < 32 && end != 32;
        let parenthesised = masked && shift > 0;
        if parenthesised {
            put!(out: "(");
        }
        if shift == 0 {
            put!(out: {self.local(0)});
        } else if end <= 32 {
            put!(out: {self.local(0)} " >> " [shift] "u");
        } else {
            put!(out: "(" {self.local(0)} " >> " [shift] "u) | (" {self.local(1)} " << " [32 - shift] "u)");
        }
        if masked {
            put!(out: (if parenthesised { ") & " } else { " & " }) [self.largest(false)] "u");
        }
    }

    /// Writes the bits as an `i32`. Shifting to the top of a word and back down extends the sign.
    pub(super) const fn write_signed(self, out: &mut Writer<'_>) {
        put!(out: "bitcast<i32>(");
        match self.shift + self.width {
            32 => put!(out: {self.local(0)} ")"),
            end @ ..32 => put!(out: {self.local(0)} " << " [32 - end] "u)"),
            end => put!(out: "(" {self.local(0)} " >> " [end - 32] "u) | (" {self.local(1)} " << "
                [64 - end] "u))"),
        }
        if self.width < 32 {
            put!(out: " >> " [32 - self.width] "u");
        }
    }

    /// The word that the bits start in (0), or the next (1).
    pub(super) const fn local(self, step: u32) -> Local {
        Local {
            word: self.word + step,
            shape: self.shape,
        }
    }
}

/// One word of the element, such as `w5` or `w[1].y`.
#[derive(Clone, Copy)]
pub(super) struct Local {
    word: u32,
    shape: Shape,
}

impl Local {
    pub(super) const fn write(self, out: &mut Writer<'_>) {
        let lanes = self.shape.lanes;
        self.shape.write_part(self.word / lanes, out);
        if lanes > 1 {
            put!(out: (SWIZZLES[(self.word % lanes) as usize]));
        }
    }

    /// Writes a vector of `count` words, from this one on.
    pub(super) const fn write_vector(mut self, count: u32, out: &mut Writer<'_>) {
        if count == self.shape.lanes && self.word.is_multiple_of(count) {
            return self.shape.write_part(self.word / count, out);
        }
        put!(out: "vec" [count] "(" {self});
        let last = self.word + count - 1;
        while self.word < last {
            self.word += 1;
            put!(out: ", " {self});
        }
        put!(out: ")");
    }
}
