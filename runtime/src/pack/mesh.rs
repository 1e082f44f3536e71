//! `range = mesh`: packing a whole mesh within its own bounds.
//!
//! A pool calls [`check_mesh`] and [`mesh_ranges`] on the mesh's vertices, packs each with
//! [`pack_in_mesh`], and keeps the ranges in the mesh's row. `link/wgsl/mesh_row.rs` says how
//! generated code reads them.

use super::mesh_range::{Bounds, MeshRange};
use super::out_of_range::UnfitVertex;
use super::packer::{Job, Packer};
use super::unpacker::Unpacker;
use super::{Pack, packed::Packed};
use crate::format::Format;
use crate::layout::Layout;
use crate::layout::attribute::Attribute;
use crate::layout::limits::MAX_ATTRIBUTES;

/// The attributes that have `range = mesh`, in the order of their ranges.
pub fn mesh_attributes<'a>(layout: &Layout<'a>) -> impl Iterator<Item = Attribute> + use<'a> {
    layout.attributes().filter(Attribute::has_mesh_range)
}

/// How many attributes have `range = mesh`.
pub(crate) const fn range_count(layout: &Layout<'_>) -> usize {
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
