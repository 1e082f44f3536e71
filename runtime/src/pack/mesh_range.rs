//! The bounds of one attribute in one mesh.

use core::array;

use crate::format::components::Components;
use crate::format::range::Range;
use crate::layout::attribute::Attribute;

/// The range of one attribute in one mesh: `start..=end` for each component. Both are 0 for the
/// components that the attribute lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs)]
pub struct MeshRange {
    pub start: [f32; 4],
    pub end: [f32; 4],
}

impl MeshRange {
    /// Whether a shader can compute with it: each length is a finite `f32`, and none is negative.
    #[must_use]
    pub fn is_valid(&self) -> bool {
        (0..4).all(|at| (0.0..=f32::MAX).contains(&(self.end[at] - self.start[at])))
    }

    /// The numbers that these `codes` of `attribute` stand for.
    #[must_use]
    pub fn decode(&self, attribute: &Attribute, codes: [f64; 4]) -> [f64; 4] {
        self.values(&attribute.components(), codes)
    }

    /// Takes the first of `ranges`.
    #[inline]
    pub(super) fn next<'a>(ranges: &mut &'a [Self]) -> &'a Self {
        ranges
            .split_off_first()
            .expect("each attribute with `range = mesh` needs a range")
    }

    /// The codes of `values`, before they are rounded and clamped. Where the whole mesh has one
    /// value, any code will do.
    #[inline]
    pub(super) fn codes(&self, components: &Components, values: [f64; 4]) -> [f64; 4] {
        array::from_fn(|at| self.of(at).code(values[at], components.each[at].width))
    }

    #[inline]
    pub(super) fn values(&self, components: &Components, codes: [f64; 4]) -> [f64; 4] {
        array::from_fn(|at| self.of(at).value(codes[at], components.each[at].width))
    }

    #[inline]
    fn of(&self, component: usize) -> Range {
        Range::new(self.start[component], self.end[component], true)
    }
}

/// The lowest and the highest finite value of each component of one attribute.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds(pub(super) [[f64; 2]; 4]);

impl Bounds {
    pub(super) const EMPTY: Self = Self([[f64::INFINITY, f64::NEG_INFINITY]; 4]);

    #[inline]
    pub(super) fn include(&mut self, numbers: [f64; 4]) {
        for ([lowest, highest], number) in self.0.iter_mut().zip(numbers) {
            if number.abs() <= f32::MAX.into() {
                // Unlike `min` and `max`, these need no test for NaN.
                *lowest = if number < *lowest { number } else { *lowest };
                *highest = if number > *highest { number } else { *highest };
            }
        }
    }

    #[expect(
        clippy::cast_possible_truncation,
        reason = "a shader computes in `f32`"
    )]
    pub(super) fn range(self, components: usize) -> MeshRange {
        let mut range = MeshRange::default();
        for (index, &[lowest, highest]) in self.0[..components].iter().enumerate() {
            if lowest <= highest {
                range.start[index] = lowest as f32;
                range.end[index] = highest as f32;
            }
        }
        range
    }
}
