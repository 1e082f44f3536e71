//! From a number to the nearest of evenly spaced codes.

#![expect(clippy::cast_precision_loss, reason = "a code has at most 32 bits")]

use super::arithmetic::{SHIFT, magnitude};
use super::components::{Component, Encoding};

/// How a component that is not a float rounds: `(number − start) · steps / length` is the count of
/// steps, which is clamped and rounded. The code is that count minus `origin`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    start: f64,
    steps: f64,
    length: f64,
    step: f64,
    lowest: f64,
    highest: f64,
    origin: f64,
}

impl Scale {
    /// The scale of a float, or of a component that is not there.
    pub(crate) const UNUSED: Self = Self::new(0.0, 1.0, 1.0, [0.0; 2]);

    #[inline]
    pub(crate) const fn new(start: f64, steps: f64, length: f64, counts: [f64; 2]) -> Self {
        Self {
            start,
            steps,
            length,
            step: length / steps,
            lowest: counts[0],
            highest: counts[1],
            origin: 0.0,
        }
    }

    /// Steps from zero, of which the lowest count has code 0. A tie then rounds the same way in
    /// every mesh, whatever its origin.
    #[cfg(feature = "pool")]
    pub(crate) const fn grid(step: f64, counts: [f64; 2]) -> Self {
        Self {
            origin: counts[0],
            ..Self::new(0.0, 1.0, step, counts)
        }
    }

    /// The scale that a component's encoding gives it.
    #[inline]
    pub(super) const fn of(component: Component) -> Self {
        let unsigned = (u64::MAX >> (64 - component.width)) as f64;
        let signed = (unsigned - 1.0) / 2.0;
        let (steps, counts) = match component.encoding {
            Encoding::Uint | Encoding::Uscaled => (1.0, [0.0, unsigned]),
            Encoding::Sint | Encoding::Sscaled => (1.0, [-signed - 1.0, signed]),
            Encoding::Unorm => (unsigned, [0.0, unsigned]),
            Encoding::Snorm => (signed, [-signed, signed]),
            Encoding::Float | Encoding::Ufloat => return Self::UNUSED,
        };
        Self::new(0.0, steps, 1.0, counts)
    }

    #[cfg(feature = "pool")]
    pub(crate) const fn highest_code(&self) -> f64 {
        self.highest - self.origin
    }

    /// The numbers that the lowest and the highest code stand for, and half a step.
    pub(super) const fn limits(&self) -> ([f64; 2], f64) {
        let ends = [self.lowest / self.steps, self.highest / self.steps];
        (ends, self.step / 2.0)
    }

    /// The nearest code, ties to even, and its distance from `number`. Only the low 32 bits count.
    /// NaN gets code 0.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn code(&self, number: f64) -> (u64, f64) {
        let exact = (number - self.start) * self.steps / self.length;
        let shifted = if exact > self.highest {
            self.highest + SHIFT
        } else if exact >= self.lowest {
            exact + SHIFT
        } else if exact < self.lowest {
            self.lowest + SHIFT
        } else {
            self.origin + SHIFT
        };
        let miss = exact - (shifted - SHIFT);
        (
            (shifted - self.origin).to_bits(),
            magnitude(miss) * self.step,
        )
    }
}
