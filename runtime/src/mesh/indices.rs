//! A mesh's indices, checked and as narrow as its vertices allow.

use std::vec::Vec;

use super::mesh_error::{MeshError, refuse};

/// Indices that count from their mesh's first vertex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StoredIndices {
    /// Those of a mesh of up to 65,536 vertices.
    Narrow(Vec<u16>),
    /// Those of a larger mesh.
    Wide(Vec<u32>),
}

impl StoredIndices {
    /// The bytes in each index of a mesh.
    pub(super) fn width(vertex_count: u32) -> usize {
        if vertex_count <= 1 << 16 { 2 } else { 4 }
    }

    #[expect(clippy::cast_possible_truncation, reason = "the indices are checked")]
    pub(super) fn new(indices: &[u32], vertex_count: u32) -> Result<Self, MeshError> {
        check_indices(indices, vertex_count)?;
        Ok(match Self::width(vertex_count) {
            2 => Self::Narrow(indices.iter().map(|&index| index as u16).collect()),
            _ => Self::Wide(indices.to_vec()),
        })
    }

    /// Reads whole little-endian indices.
    pub(super) fn from_bytes(bytes: &[u8], vertex_count: u32) -> Result<Self, MeshError> {
        if Self::width(vertex_count) == 2 {
            let indices = bytes.as_chunks().0.iter();
            let indices: Vec<_> = indices.map(|&index| u16::from_le_bytes(index)).collect();
            check_indices(&indices, vertex_count).map(|()| Self::Narrow(indices))
        } else {
            let indices = bytes.as_chunks().0.iter();
            let indices: Vec<_> = indices.map(|&index| u32::from_le_bytes(index)).collect();
            check_indices(&indices, vertex_count).map(|()| Self::Wide(indices))
        }
    }

    pub(super) fn write(&self, out: &mut Vec<u8>) {
        match self {
            Self::Narrow(indices) => out.extend(indices.iter().flat_map(|it| it.to_le_bytes())),
            Self::Wide(indices) => out.extend(indices.iter().flat_map(|it| it.to_le_bytes())),
        }
    }
}

/// Checks that each index names one of the vertices.
///
/// # Errors
///
/// With the first index that does not.
pub fn check_indices<I>(indices: &[I], vertex_count: u32) -> Result<(), MeshError>
where
    I: Copy + Default + Ord + Into<u32>,
{
    // Finding the largest index is vectorised. The slower search runs only if that index is bad.
    let largest = indices
        .iter()
        .fold(I::default(), |it, &index| it.max(index));
    if largest.into() >= vertex_count
        && let Some(at) = indices.iter().position(|&it| it.into() >= vertex_count)
    {
        refuse!(
            Index,
            "the index at position {at} is {}, and the mesh's vertices are 0..{vertex_count}. \
             Count each mesh's indices from its own first vertex.",
            indices[at].into()
        );
    }
    Ok(())
}
