//! What every mesh's layout and size must pass, before anything is allocated for it.

use super::mesh_error::{MeshError, Named, refuse};
use crate::layout::bit_field::Coding;
use crate::layout::limits::{MAX_ATTRIBUTES, MAX_LOCATIONS};
use crate::layout::{Layout, StepMode};

/// Bits within a vertex are counted in a `u32`.
const MAX_STRIDE: u32 = 1 << 28;

/// The vertices and the indices together. The rest of 4 GiB is for the layout and the ranges.
const MAX_SIZE: u128 = (4 << 30) - (16 << 20);

pub(super) fn check_layout(layout: &Layout<'_>) -> Result<(), MeshError> {
    let stride = layout.stride;
    let steps_by_vertex = layout.step == StepMode::Vertex && layout.divisor == 1;
    if !steps_by_vertex || layout.pool.is_some() || layout.per_mesh {
        refuse!(
            Layout,
            "the mesh's layout does not have one element for each vertex. Give one of the layouts \
             inside `pool(..)`, with no `step = instance` and no `divisor`."
        );
    }
    if !(1..=MAX_ATTRIBUTES).contains(&layout.len()) || stride > MAX_STRIDE {
        refuse!(
            Layout,
            "the mesh's layout has {} attributes and a stride of {stride}. Give it 1 to \
             {MAX_ATTRIBUTES} attributes, within {MAX_STRIDE} bytes.",
            layout.len()
        );
    }
    for attribute in layout.attributes() {
        let name = Named(attribute);
        if let Some(fault) = attribute.bit_field().and_then(|field| field.fault()) {
            refuse!(Layout, "{name} is not a valid bit field: {fault}");
        }
        if attribute.end() > stride.into() {
            refuse!(
                Layout,
                "{name} ends at byte {}, past the stride of {stride}. Raise the stride, or lower \
                 the offset.",
                attribute.end()
            );
        }
        if attribute.location as usize >= MAX_LOCATIONS {
            let last = MAX_LOCATIONS - 1;
            refuse!(
                Layout,
                "{name} is past location {last}. Use a lower location."
            );
        }
        if attribute.origin.field.len() > u16::MAX.into() {
            let location = attribute.location;
            refuse!(
                Layout,
                "the name at location {location} is over 65,535 bytes. Shorten it."
            );
        }
    }
    Ok(())
}

/// Checks that writing each attribute in turn keeps them all, and that a tangent has its normal.
pub(super) fn check_writable(layout: &Layout<'_>) -> Result<(), MeshError> {
    for (index, later) in layout.attributes().enumerate() {
        let mut lacks_normal = matches!(later.bits, Some((Coding::Tangent, _)));
        for earlier in layout.attributes().take(index) {
            let is_normal = matches!(earlier.bits, Some((Coding::Normal, _)));
            if lacks_normal && is_normal && earlier.first_bit() == later.first_bit() {
                lacks_normal = false;
            } else if earlier.first_bit() < later.end_bit() && later.first_bit() < earlier.end_bit()
            {
                refuse!(
                    Layout,
                    "{} and {} share bits, so one would overwrite the other. Move one, or give \
                     finished bytes to `MeshData::from_encoded`.",
                    Named(earlier),
                    Named(later)
                );
            }
        }
        if lacks_normal {
            refuse!(
                Layout,
                "{} is the tangent of a `Frame32`, which is stored relative to its normal. List \
                 the normal before the tangent, at the same bit.",
                Named(later)
            );
        }
    }
    Ok(())
}

/// Checks the size of a mesh of a valid layout, and returns its number of vertices.
pub(super) fn check_size(stride: u32, vertices: usize, indices: usize) -> Result<u32, MeshError> {
    let size = u128::from(stride) * vertices as u128 + 4 * indices as u128;
    match u32::try_from(vertices) {
        Ok(count) if size <= MAX_SIZE && size <= isize::MAX as u128 / 2 => Ok(count),
        _ => refuse!(
            Oversized,
            "the mesh has {vertices} vertices of {stride} bytes and {indices} indices, which is \
             more than one mesh can hold. Split the mesh."
        ),
    }
}
