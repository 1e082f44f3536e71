//! `range = mesh`: packing a whole mesh within its own bounds.
//!
//! A pool calls [`check_mesh`] and [`mesh_ranges`] on the mesh's vertices, packs each with
//! [`pack_in_mesh`], and keeps the ranges in the mesh's row. `link/wgsl/mesh_row.rs` says how
//! generated code reads them.

use core::array;

use super::out_of_range::UnfitVertex;
use super::packer::{Job, Packer};
use super::unpacker::Unpacker;
use super::{Pack, Packed};
use crate::attribute::Attribute;
use crate::format::Format;
use crate::format::components::Components;
use crate::format::range::Range;
use crate::layout::Layout;
use crate::limits::MAX_ATTRIBUTES;

/// The range of one attribute in one mesh: `start..=end` for each component. Both are 0 for the
/// components that the attribute lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs)]
pub struct MeshRange {
    pub start: [f32; 4],
    pub end: [f32; 4],
}

/// The lowest and the highest finite value of each component of one attribute.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds([[f64; 2]; 4]);

/// The attributes that have `range = mesh`, in the order of their ranges.
pub fn mesh_attributes<'a>(layout: &Layout<'a>) -> impl Iterator<Item = Attribute> + use<'a> {
    layout.attributes().filter(Attribute::has_mesh_range)
}

/// How many attributes have `range = mesh`.
const fn range_count(layout: &Layout<'_>) -> usize {
    let mut count = 0;
    let mut index = 0;
    while index < layout.len() {
        count += layout.attribute(index).has_mesh_range() as usize;
        index += 1;
    }
    count
}

/// How many of the [`mesh_attributes`] come before the one at `location`.
pub(crate) const fn ranges_before(layout: &Layout<'_>, location: u32) -> usize {
    let mut count = 0;
    let mut index = 0;
    loop {
        let attribute = layout.attribute(index);
        if attribute.has_mesh_range() {
            if attribute.location == location {
                return count;
            }
            count += 1;
        }
        index += 1;
    }
}

/// The range that each of the [`mesh_attributes`] has in `mesh`. Only finite numbers count.
pub fn mesh_ranges<T: Pack>(mesh: &[T]) -> impl Iterator<Item = MeshRange> + use<T> {
    let mut bounds = [Bounds::EMPTY; MAX_ATTRIBUTES];
    if const { range_count(&T::PACKED_LAYOUT) > 0 } {
        for value in mesh {
            Packer::run(value, Job::Measure(bounds.iter_mut()));
        }
    }
    let pairs = mesh_attributes(&T::PACKED_LAYOUT).zip(bounds);
    pairs.map(|(attribute, bounds)| bounds.range(attribute.format.components() as usize))
}

/// The lowest and the highest value of each component of `attribute`, in elements of `stride` bytes.
///
/// Only finite `f32`s count. A component that has none gets (∞, −∞).
#[must_use]
pub fn stored_bounds(attribute: &Attribute, elements: &[u8], stride: usize) -> [[f64; 2]; 4] {
    let components = attribute.components();
    let elements = elements.chunks_exact(stride);
    let values = elements.map(|element| &element[attribute.offset as usize..]);
    let mut bounds = Bounds::EMPTY;
    if attribute.format == Format::Float32x3 && attribute.bits.is_none() {
        // Most positions are three plain floats, which need no decoding.
        for value in values {
            let [x, y, z]: [u32; 3] = bytemuck::pod_read_unaligned(&value[..12]);
            let number = |word| f32::from_bits(u32::from_le(word)).into();
            bounds.include([number(x), number(y), number(z), 1.0]);
        }
    } else {
        values.for_each(|value| bounds.include(components.decode(value)));
    }
    bounds.0
}

/// Checks every vertex of `mesh` as [`Packed::try_new`] does.
///
/// # Errors
///
/// With the first vertex that has a number which does not fit.
pub fn check_mesh<T: Pack>(mesh: &[T]) -> Result<(), UnfitVertex> {
    for (index, value) in mesh.iter().enumerate() {
        Packer::check(value).map_err(|error| UnfitVertex { index, error })?;
    }
    Ok(())
}

/// Packs one vertex of a mesh that has these `ranges`.
///
/// # Panics
///
/// If there are fewer ranges than [`mesh_attributes`].
#[inline]
pub fn pack_in_mesh<T: Pack>(value: &T, ranges: &[MeshRange]) -> Packed<T> {
    Packed::write(value, ranges)
}

/// The opposite of [`pack_in_mesh`].
pub fn unpack_in_mesh<T: Pack>(packed: &Packed<T>, ranges: &[MeshRange]) -> T {
    Unpacker::run(packed.0.as_ref(), ranges)
}

impl Bounds {
    const EMPTY: Self = Self([[f64::INFINITY, f64::NEG_INFINITY]; 4]);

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
    fn range(self, components: usize) -> MeshRange {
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
