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

use super::scale::Scale;
use crate::text::decimal::Decimal;
use crate::text::help::with_help;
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

    /// How numbers get their codes of `width` bits.
    #[inline]
    pub(crate) const fn scale(self, width: u32) -> Scale {
        let codes = [0.0, ((1_u64 << width) - 1) as f64];
        Scale::new(self.start() as f64, self.steps(width), self.length(), codes)
    }

    /// What `code` stands for.
    #[inline]
    pub(crate) const fn value(self, code: f64, width: u32) -> f64 {
        let steps = self.steps(width);
        // With 30 bits or more, the formula would round the ends.
        if code <= 0.0 {
            self.start() as f64
        } else if code >= steps {
            self.end() as f64
        } else {
            (self.start() as f64 * (steps - code) + self.end() as f64 * code) / steps
        }
    }

    /// What a shader multiplies a code by.
    ///
    /// In an inclusive range it is rounded up, so that the largest code reaches the end however the
    /// shader rounds. The shader then cuts off the excess.
    pub(crate) const fn step(self, width: u32) -> f32 {
        if self.inclusive {
            // As an `f32`, a largest code of more than 24 bits may be rounded down.
            let largest_code = -rounded_up(-self.steps(width));
            rounded_up(rounded_up(self.length()) as f64 / largest_code as f64)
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

    /// The lowest and the highest number that is in the range or within half a step of a code. The
    /// end of `a..b` is neither.
    pub(crate) const fn tolerance(self, width: u32) -> [f64; 2] {
        let half_step = 0.5 * self.length() / self.steps(width);
        let end = self.end() as f64;
        let highest = if self.inclusive {
            end + half_step
        } else {
            end.next_down()
        };
        [self.start() as f64 - half_step, highest]
    }

    /// The most bits at which a shader that stores a loaded value gets the same code again.
    pub(crate) const fn storable_bits(self) -> u32 {
        let length = self.length();
        let reach = self.start().abs().max(self.end().abs()) as f64;
        // The load and the store have five roundings of numbers as large as the length, and up to
        // three of numbers as large as the ends, in whatever order a compiler puts them.
        let error = f32::EPSILON as f64 * (5.0 * length + 3.0 * reach);
        let mut width = 0;
        while width < f32::MANTISSA_DIGITS {
            let step = length / self.steps(width + 1);
            // Nothing is rounded on a grid of a power of two whose every point is an `f32`.
            let is_exact = !self.inclusive
                && step.to_bits().trailing_zeros() >= f64::MANTISSA_DIGITS - 1
                && self.start() as f64 % step == 0.0
                && reach / step <= (1 << f32::MANTISSA_DIGITS) as f64;
            if !is_exact && error > step / 2.0 {
                break;
            }
            width += 1;
        }
        width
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
