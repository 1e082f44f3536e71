//! The handle of a mesh in a pool.

/// A mesh in a [`Pool`](super::super::Pool).
///
/// A `Mesh` holds only an identity, and the pool answers for the rest, so no copy goes stale. Using
/// a removed mesh is an error, even after another mesh has taken its id. Dropping a `Mesh` does not
/// remove it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mesh {
    /// Tells the pool from every other.
    pub(super) pool: u32,
    pub(super) id: u32,
    /// Tells the mesh from those that had its id before.
    pub(super) serial: u64,
}

impl Mesh {
    /// The element that this mesh reads from a `per_mesh` buffer.
    ///
    /// A new mesh takes the lowest free id. The id of a removed mesh is free once the draws that were
    /// recorded before the removal are done.
    #[must_use]
    pub fn id(&self) -> u32 {
        self.id
    }
}
