//! The numbers that the codes of a bit field are spread over.
//!
//! ```text
//! code of 2 bits    0       1       2       3
//! 0.0..=3.0         0.0     1.0     2.0     3.0
//! 0.0..3.0          0.0     0.75    1.5     2.25
//! ```

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    reason = "a shader computes in `f32`, and a code has at most 32 bits"
)]

use crate::decimal::Decimal;
use crate::help::with_help;
use crate::text::{Writer, put};

/// The two ends of a range. They are the bits of `f32`s, so that ranges can be compared and hashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs)]
pub struct Range {
    pub start_bits: u32,
    pub end_bits: u32,
    /// Whether the largest code stands for the end, and not for one step less.
    pub inclusive: bool,
}

impl Range {
    /// `start..=end` or `start..end`.
    #[must_use]
    pub const fn new(start: f32, end: f32, inclusive: bool) -> Self {
        Self {
            start_bits: start.to_bits(),
            end_bits: end.to_bits(),
            inclusive,
        }
    }

    pub(crate) const fn start(self) -> f32 {
        f32::from_bits(self.start_bits)
    }

    pub(crate) const fn end(self) -> f32 {
        f32::from_bits(self.end_bits)
    }

    #[inline]
    const fn length(self) -> f64 {
        self.end() as f64 - self.start() as f64
    }

    /// How many steps lead from the start to the end.
    #[inline]
    const fn steps(self, width: u32) -> f64 {
        ((1_u64 << width) - self.inclusive as u64) as f64
    }

    /// The code of `value`, before it is rounded and clamped.
    #[inline]
    pub(crate) const fn code(self, value: f64, width: u32) -> f64 {
        (value - self.start() as f64) * self.steps(width) / self.length()
    }

    /// What `code` stands for.
    #[inline]
    pub(crate) const fn value(self, code: f64, width: u32) -> f64 {
        let steps = self.steps(width);
        (self.start() as f64 * (steps - code) + self.end() as f64 * code) / steps
    }

    /// What a shader multiplies a code by.
    ///
    /// In an inclusive range it is rounded up, so that the largest code reaches the end however the
    /// shader rounds. The shader then cuts off the excess.
    pub(crate) const fn step(self, width: u32) -> f32 {
        if self.inclusive {
            rounded_up(rounded_up(self.length()) as f64 / self.steps(width))
        } else {
            (self.length() / self.steps(width)) as f32
        }
    }

    /// What a shader multiplies a distance from the start by, to get a code.
    pub(crate) const fn codes_per_unit(self, width: u32) -> f32 {
        (self.steps(width) / self.length()) as f32
    }

    /// Why codes of `width` bits cannot be spread over this range, and the remedy.
    pub(crate) const fn fault(self, width: u32) -> Option<&'static str> {
        if !self.start().is_finite() || !self.end().is_finite() {
            Some(with_help!(
                "an end of the range is not a finite `f32`",
                "give two finite numbers"
            ))
        } else if self.length() <= 0.0 {
            Some(with_help!(
                "the range is empty or a single number",
                "give a start that is below the end"
            ))
        } else if self.length() > 1.0 / f32::MIN_POSITIVE as f64 {
            Some(with_help!(
                "the range is too long to compute with in `f32`",
                "shorten the range, or store floats"
            ))
        } else if self.step(width) < f32::MIN_POSITIVE {
            Some(with_help!(
                "its steps are too small for an `f32`",
                "widen the range, or use fewer bits"
            ))
        } else {
            None
        }
    }

    /// Whether `value` is in the range, once it is rounded to an `f32` as the ends are.
    pub(crate) fn contains(self, value: f64) -> bool {
        let value = value as f32;
        if self.inclusive {
            (self.start()..=self.end()).contains(&value)
        } else {
            (self.start()..self.end()).contains(&value)
        }
    }

    /// Writes it as Rust does.
    pub(crate) const fn write(self, out: &mut Writer<'_>) {
        let dots = if self.inclusive { "..=" } else { ".." };
        put!(out: {Decimal(self.start())} dots {Decimal(self.end())});
    }
}

const fn rounded_up(number: f64) -> f32 {
    let nearest = number as f32;
    if (nearest as f64) < number {
        nearest.next_up()
    } else {
        nearest
    }
}
