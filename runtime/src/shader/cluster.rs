//! How `merge_placements` lists what to draw. The glue writes these bytes, and generated code reads
//! them.
//!
//! Each placement's triangles are cut into *clusters*. The draw has no index buffer, and the same
//! number of *corners* for every cluster. With `merge_placements = 2`:
//!
//! ```text
//! vertex index   │ 0  1  2  3  4  5 │ 6  7  8  9 10 11 │ 12 …
//! cluster        │ 0: placement 0   │ 1: placement 0   │ 2: placement 1
//! part's index   │ 0  1  2  3  4  5 │ 6  7  8  8  8  8 │ 0 …
//! ```
//!
//! A cluster that is not full repeats its last corner, which makes triangles of no area. A cluster
//! has its own base vertex and index width, so that a corner costs two loads under either width.

/// One texel of the list. Generated code calls its words `x`, `y`, `z` and `w`.
#[derive(Clone, Copy, Debug)]
pub struct Cluster {
    /// The position of its first corner among the pool's indices.
    pub first_index: u32,
    /// One less than the number of its corners.
    pub last_corner: u32,
    /// The position of its placement in the list.
    pub placement: u32,
    /// What is added to each index. It is even.
    pub base_vertex: u32,
    /// Whether the pool's indices have 16 bits. It is stored as the lowest bit of `base_vertex`.
    pub is_narrow: bool,
}

impl Cluster {
    /// The cluster as it is stored.
    #[inline]
    #[must_use]
    pub const fn words(self) -> [u32; 4] {
        let base = self.base_vertex | self.is_narrow as u32;
        [self.first_index, self.last_corner, self.placement, base]
    }
}
