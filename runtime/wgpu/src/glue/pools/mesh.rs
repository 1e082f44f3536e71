//! The numbers of one mesh in a pool.

use core::hash::{Hash, Hasher};
use core::ops::Range;

use super::super::wgpu;
use super::ledger::Ticket;

/// A mesh in a [`Pool`](super::super::Pool): the numbers that draw it.
///
/// The numbers stay the same until the mesh is removed, however the pool grows. Dropping a `Mesh`
/// does not remove it. Two values are equal if they are the same mesh of the same pool.
#[derive(Clone, Copy, Debug)]
pub struct Mesh {
    pub(super) ticket: Ticket,
    pub(super) bounds: [[f32; 3]; 2],
}

impl Mesh {
    /// The element that this mesh reads from a `per_mesh` buffer.
    ///
    /// A new mesh takes the lowest free id, so an id is below the most meshes that the pool has
    /// held at once.
    #[must_use]
    pub fn id(&self) -> u32 {
        self.ticket.id
    }

    /// The `indices` for `draw_indexed`, after [`Pool::set_indices`](super::super::Pool::set_indices).
    /// The base vertex of that draw is 0.
    #[must_use]
    pub fn indices(&self) -> Range<u32> {
        self.ticket.first_index..self.ticket.first_index + self.ticket.index_count
    }

    /// The pool's vertex indices that belong to this mesh: the `vertices` for `draw`, and the
    /// arguments for an accessor.
    #[must_use]
    pub fn vertices(&self) -> Range<u32> {
        self.ticket.first_vertex..self.ticket.first_vertex + self.ticket.vertex_count
    }

    /// The `base_vertex` for `draw_indexed` with an index buffer of your own, whose indices count
    /// from the mesh's first vertex.
    #[must_use]
    pub fn base_vertex(&self) -> i32 {
        self.ticket.first_vertex.cast_signed()
    }

    /// The arguments of an indirect draw of one instance. Both bases are 0, so the draw needs no
    /// feature of the device.
    #[must_use]
    pub fn indirect_args(&self) -> wgpu::util::DrawIndexedIndirectArgs {
        wgpu::util::DrawIndexedIndirectArgs {
            index_count: self.ticket.index_count,
            instance_count: 1,
            first_index: self.ticket.first_index,
            base_vertex: 0,
            first_instance: 0,
        }
    }

    /// The lowest and the highest corner of the box around the positions that a shader sees.
    ///
    /// The position is the attribute that is named `position`, or else the one at the lowest
    /// location. Numbers that are not finite do not count, and an empty mesh has all zeros.
    #[must_use]
    pub fn bounds(&self) -> [[f32; 3]; 2] {
        self.bounds
    }
}

impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        self.ticket == other.ticket
    }
}

impl Eq for Mesh {}

impl Hash for Mesh {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.ticket.hash(state);
    }
}
