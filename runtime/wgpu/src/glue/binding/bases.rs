//! A draw's bases, standing in for the offsets of slices.

use core::ops::Range;

/// What a draw must add to its indices to reach the slices given to
/// [`set_slices`](super::super::Setter::set_slices).
///
/// The sums wrap, as the indices in a shader do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use = "a draw that does not add these reads from the start of the buffers"]
pub struct Bases {
    pub(crate) vertex: u32,
    pub(crate) instance: u32,
}

impl Bases {
    /// The `vertices` for `draw`, given those that count from the slices.
    #[must_use]
    pub fn vertices(self, vertices: Range<u32>) -> Range<u32> {
        shift(vertices, self.vertex)
    }

    /// The `base_vertex` for `draw_indexed`, given the one that counts from the slices.
    #[must_use]
    pub fn base_vertex(self, base_vertex: i32) -> i32 {
        base_vertex.wrapping_add_unsigned(self.vertex)
    }

    /// The `instances` for either, given those that count from the slices.
    #[must_use]
    pub fn instances(self, instances: Range<u32>) -> Range<u32> {
        shift(instances, self.instance)
    }
}

fn shift(range: Range<u32>, by: u32) -> Range<u32> {
    range.start.wrapping_add(by)..range.end.wrapping_add(by)
}
