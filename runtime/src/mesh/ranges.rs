//! Finding and checking the ranges of a mesh, and their bytes in a pool.

#![expect(
    clippy::cast_possible_truncation,
    reason = "a shader computes in `f32` and `i32`, and each number is checked to fit"
)]

use core::array;
use std::vec::Vec;

use super::mesh_error::{MeshError, Named, refuse};
use super::mesh_range::MeshRange;
use crate::format::components::LastStep;
use crate::format::range::Range;
use crate::format::scale::Scale;
use crate::layout::Layout;
use crate::layout::attribute::Attribute;

pub(super) const TEXEL: usize = 16;

/// The bounds of no numbers.
pub(super) const NO_BOUNDS: [f64; 2] = [f64::INFINITY, f64::NEG_INFINITY];

/// The attributes that have `range = mesh` or `grid`, in the order of their ranges.
pub(super) fn ranged<'a>(layout: &Layout<'a>) -> impl Iterator<Item = Attribute> + use<'a> {
    layout.attributes().filter(Attribute::has_mesh_range)
}

/// The bytes that the ranges of one mesh take in a pool.
#[must_use]
pub fn ranges_size(layout: &Layout<'_>) -> usize {
    layout
        .attributes()
        .map(|it| it.range_texels() * TEXEL)
        .sum()
}

/// The ranges as a pool stores them. `link/wgsl/mesh_row.rs` reads them.
pub(super) fn texels(ranges: &[MeshRange]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for range in ranges {
        match range {
            MeshRange::Span { start, end } => bytes.extend(bytemuck::bytes_of(&[*start, *end])),
            MeshRange::Grid { origin } => bytes.extend(bytemuck::bytes_of(origin)),
        }
    }
    bytes
}

/// The numbers that the `codes` of `attribute` stand for in `range`.
pub(super) fn decode(attribute: &Attribute, range: &MeshRange, mut codes: [f64; 4]) -> [f64; 4] {
    let components = attribute.components();
    for (index, code) in codes[..components.count as usize].iter_mut().enumerate() {
        *code = match (range, components.last_step) {
            (MeshRange::Span { start, end }, _) => Range::new(start[index], end[index], true)
                .value(*code, components.each[index].width),
            (MeshRange::Grid { origin }, Some(LastStep::Grid { step, .. })) => {
                (f64::from(origin[index]) + *code) * f64::from(step)
            }
            _ => unreachable!("only a grid has an origin"),
        };
    }
    codes
}

/// A range, and how each component rounds within it.
type Fitted = (MeshRange, [Scale; 4]);

/// The ranges that hold `bounds`, which has an item for each component of the [`ranged`] attributes.
pub(super) fn fit(
    layout: &Layout<'_>,
    bounds: &[[f64; 2]],
) -> Result<(Vec<MeshRange>, Vec<[Scale; 4]>), MeshError> {
    let mut bounds = bounds.iter();
    let fit_one = |attribute: Attribute| {
        let components = attribute.components();
        let mut ends = [[0.0; 2]; 4];
        for (ends, &found) in ends[..components.count as usize]
            .iter_mut()
            .zip(&mut bounds)
        {
            if found[0] <= found[1] {
                *ends = found;
            }
        }
        match components.last_step {
            Some(LastStep::Grid { step, .. }) => fit_grid(attribute, step, ends),
            _ => fit_span(attribute, ends),
        }
    };
    ranged(layout).map(fit_one).collect()
}

fn fit_span(attribute: Attribute, ends: [[f64; 2]; 4]) -> Result<Fitted, MeshError> {
    let start = ends.map(|[lowest, _]| lowest as f32);
    let end = ends.map(|[_, highest]| highest as f32);
    if !is_computable(start, end) {
        refuse!(
            Value,
            "the lowest and the highest {} of the mesh are further apart than an `f32` holds. \
             Scale the mesh down.",
            Named(attribute)
        );
    }
    let widths = attribute.components().each.map(|it| it.width);
    let scales = array::from_fn(|at| Range::new(start[at], end[at], true).scale(widths[at]));
    Ok((MeshRange::Span { start, end }, scales))
}

fn fit_grid(attribute: Attribute, step: f32, ends: [[f64; 2]; 4]) -> Result<Fitted, MeshError> {
    let name = Named(attribute);
    let steps = |number: f64| (number / f64::from(step)).round_ties_even();
    let reach = f64::from(i32::MIN)..=f64::from(i32::MAX);
    if let Some(number) = ends
        .as_flattened()
        .iter()
        .find(|it| !reach.contains(&steps(**it)))
    {
        refuse!(
            Value,
            "{name} has the number {:?}, which is 2³¹ steps of {step} or more from zero. Use a \
             coarser `grid`, or move the mesh towards zero.",
            *number as f32
        );
    }
    let ends = ends.map(|ends| ends.map(|end| steps(end) as i32));
    let components = attribute.components();
    let count = components.count as usize;
    let needed = ends.map(|[lowest, highest]| highest.abs_diff(lowest).max(1).ilog2() + 1);
    let widths = components.each.map(|component| component.width);
    if (0..count).any(|index| needed[index] > widths[index]) {
        refuse!(
            Value,
            "{name} needs `bits = {:?}` to span the mesh in steps of {step}, and has {:?}. Give it \
             those bits or a coarser `grid`, or split the mesh.",
            &needed[..count],
            &widths[..count]
        );
    }
    let origin = ends.map(|[lowest, _]| lowest);
    let scales = ends.map(|ends| Scale::grid(step.into(), ends.map(f64::from)));
    Ok((MeshRange::Grid { origin }, scales))
}

/// Whether a shader can compute with a span: each length is a finite `f32`, and none is negative.
fn is_computable(start: [f32; 4], end: [f32; 4]) -> bool {
    (0..4).all(|index| (0.0..=f32::MAX).contains(&(end[index] - start[index])))
}

/// Checks ranges that were not made by [`fit`].
pub(super) fn check(layout: &Layout<'_>, ranges: &[MeshRange]) -> Result<(), MeshError> {
    let count = ranged(layout).count();
    if count != ranges.len() {
        refuse!(
            Value,
            "the mesh has {} ranges, and its layout needs {count}. Give one range for each \
             attribute with `range = mesh` or `grid`.",
            ranges.len()
        );
    }
    for (attribute, range) in ranged(layout).zip(ranges) {
        let is_grid = matches!(
            attribute.components().last_step,
            Some(LastStep::Grid { .. })
        );
        let remedy = match *range {
            MeshRange::Span { .. } if is_grid => "Give a `MeshRange::Grid`.",
            MeshRange::Grid { .. } if !is_grid => "Give a `MeshRange::Span`.",
            MeshRange::Span { start, end } if !is_computable(start, end) => {
                "Give finite numbers, the lower first."
            }
            _ => continue,
        };
        refuse!(
            Value,
            "the range of {} is {range:?}. {remedy}",
            Named(attribute)
        );
    }
    Ok(())
}
