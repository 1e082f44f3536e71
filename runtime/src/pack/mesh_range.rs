//! What the codes of one attribute stand for in one mesh.

use crate::format::arithmetic::round;
use crate::format::components::{Components, LastStep};
use crate::format::range::Range;

/// What the codes of an attribute with `range = mesh` or `grid` stand for in one mesh.
///
/// Only `MeshData::from_encoded` takes these. The other constructors find the ranges themselves.
/// Give 0 for the components that the attribute lacks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum MeshRange {
    /// For `range = mesh`.
    Span {
        /// The number that code 0 of each component stands for.
        start: [f32; 4],
        /// The number that the highest code of each component stands for.
        end: [f32; 4],
    },
    /// For `grid = step`: the code `c` stands for `(origin + c) · step`.
    Grid {
        /// In steps.
        origin: [i32; 4],
    },
}

impl MeshRange {
    /// The nearest code to `number`, which is in the range, for the component `index`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn code(&self, components: &Components, index: usize, number: f64) -> u64 {
        let width = components.each[index].width;
        match self {
            // Where the whole mesh has one number, this rounds NaN to code 0.
            Self::Span { start, end } => {
                Range::new(start[index], end[index], true).nearest_code(number, width)
            }
            // Rounding comes first, so that a tie goes the same way whatever the origin.
            Self::Grid { origin } => {
                let steps = round(number / step(components)).cast_signed();
                (steps - i64::from(origin[index])).cast_unsigned()
            }
        }
    }

    /// The number that `code` stands for in the component `index`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn value(&self, components: &Components, index: usize, code: f64) -> f64 {
        let width = components.each[index].width;
        match self {
            Self::Span { start, end } => {
                Range::new(start[index], end[index], true).value(code, width)
            }
            Self::Grid { origin } => (f64::from(origin[index]) + code) * step(components),
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn step(components: &Components) -> f64 {
    match components.last_step {
        Some(LastStep::Grid { step, .. }) => step.into(),
        _ => unreachable!("only a grid has an origin"),
    }
}
