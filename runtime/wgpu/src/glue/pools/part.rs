//! The handle of a list of indices in a pool.

use super::mesh::Mesh;

/// A list of indices over the vertices of a [`Mesh`]: a level of detail, or the triangles of one
/// material.
///
/// A mesh converts into its first part, which has the indices that the mesh was inserted with.
/// [`Pool::add_part`](super::super::Pool::add_part) makes more. Like a mesh, a part holds only an
/// identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Part {
    pub(super) mesh: Mesh,
    /// 0 for a first part. Added parts count up through the whole pool.
    pub(super) serial: u64,
}

impl Part {
    /// The mesh whose vertices this part draws.
    #[must_use]
    pub fn mesh(&self) -> Mesh {
        self.mesh
    }
}

impl From<Mesh> for Part {
    fn from(mesh: Mesh) -> Self {
        Self { mesh, serial: 0 }
    }
}
