//! How a pool lays out its meshes. The glue writes these bytes, and generated code reads them.
//!
//! A pool hands out vertex indices in *pages*. Its one buffer or texture starts with a table that
//! has a row for each page. The meshes follow, each with its ranges and then its vertices. A row is
//! one *texel* of four words, and addresses count in texels.
//!
//! ```text
//!  the table               one mesh                                        the next
//! │ row 0 │ row 1 │ … │ … │ start │ end  │ … │ page 0's vertices │ page 1's │ …
//!     │                   ▲                  ▲
//!     ├─ w: ranges ───────┘                  │      y: which of the pool's layouts
//!     └─ x: vertices ────────────────────────┘      z: the mesh's id
//! ```
//!
//! A mesh's last page is only as long as its vertices, so a page costs indices but no bytes. The
//! pages of a large mesh need not be together.

/// The vertex indices in a page. The bytes of a page are whole texels, whatever the stride.
pub const PAGE: u32 = 64;

/// A row of the table. Generated code calls the fields `x`, `y`, `z` and `w`.
#[derive(Clone, Copy, Debug)]
pub struct PageRow {
    /// The texel at which the page's first vertex starts.
    pub vertices: u32,
    /// The position of the mesh's layout among the pool's.
    pub layout: u32,
    /// The mesh's id.
    pub mesh: u32,
    /// The texel at which the mesh's ranges start. Each takes two texels.
    pub ranges: u32,
}

impl PageRow {
    /// The row as it is stored.
    #[must_use]
    pub const fn words(self) -> [u32; 4] {
        [self.vertices, self.layout, self.mesh, self.ranges]
    }
}
