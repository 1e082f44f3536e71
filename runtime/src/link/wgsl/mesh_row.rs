//! Where generated code finds the range of an attribute that has `range = mesh`.
//!
//! The block that loads such an attribute must first declare two vectors from the mesh's
//! row. For location 3 they are `start3` and `end3`, and they hold the attribute's
//! [`MeshRange`](crate::pack::mesh_range::MeshRange).

use super::bits::SWIZZLES;
use crate::text::{Writer, put};

/// One component of the attribute at `location`.
#[derive(Clone, Copy)]
pub(super) struct MeshRow {
    pub(super) location: u32,
    pub(super) index: u32,
}

/// Such as `start3.y`.
pub(super) struct RowLocal(&'static str, MeshRow);

impl MeshRow {
    /// The component's part of the vector `name`.
    pub(super) const fn local(self, name: &'static str) -> RowLocal {
        RowLocal(name, self)
    }
}

impl RowLocal {
    pub(super) const fn write(&self, out: &mut Writer<'_>) {
        let Self(name, row) = *self;
        put!(out: name [row.location] (SWIZZLES[row.index as usize]));
    }
}
