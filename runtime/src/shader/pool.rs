//! How a pool lays out its meshes. The glue writes these bytes, and generated code reads them.
//!
//! A pool hands out vertex indices in *pages*. Its one buffer or texture starts with a table that
//! has a row for each page. The meshes follow, each with its ranges and then its vertices. A row is
//! one *texel* of four words, and addresses count in texels. All rows of a mesh are equal.
//!
//! ```text
//!  the table               one mesh                the next
//! │ row 0 │ row 1 │ … │ … │ ranges │ vertices … │ …
//!     │                            ▲                 y: the tag of the mesh's layout
//!     └─ x ────────────────────────┘                 z: the mesh's id
//!                                                    w: the mesh's first vertex index
//! ```
//!
//! The indices have a buffer of their own. A 32-bit index is a vertex index. A 16-bit index is the
//! low half of one. The high half is its *window*, which a draw gives as the base vertex. For a
//! shader that reads 16-bit indices, the buffer also lists the window of each *block* of indices.
//!
//! ```text
//! │ indices … │ a 16-bit window for each block │ … │ last word │
//!             ▲                                          │
//!             └──────────────────────────────────────────┘ in words; 0 if an index has 32 bits
//! ```

use crate::format::components::LastStep;
use crate::layout::Layout;

/// The vertex indices in a page. A mesh takes whole pages, but bytes only for its vertices.
pub const PAGE: u32 = 64;

/// The 16-bit indices in a block: whole triangles, and whole texels.
pub const INDEX_BLOCK: u32 = 24;

/// A row of the table. Generated code calls the fields `x`, `y`, `z` and `w`.
#[derive(Clone, Copy, Debug)]
pub struct PageRow {
    /// The texel at which the mesh's vertices start, and its ranges end.
    pub vertices: u32,
    /// The [`layout_tag`] of the mesh's layout.
    pub tag: u32,
    /// The mesh's id.
    pub mesh: u32,
    /// The vertex index of the mesh's first vertex.
    pub first_vertex: u32,
}

impl PageRow {
    /// The row as it is stored.
    #[must_use]
    pub const fn words(self) -> [u32; 4] {
        [self.vertices, self.tag, self.mesh, self.first_vertex]
    }
}

/// The number that stands for `layouts[position]` in a row.
///
/// A tag follows from the layout and not from its position, so a shader may list only some of a
/// pool's layouts, in any order. Layouts of one list that would share a tag count up from it.
#[must_use]
pub const fn layout_tag(layouts: &[Layout<'_>], position: usize) -> u32 {
    let layout = &layouts[position];
    let own = hash(layout);
    let mut tag = own;
    let mut earlier = 0;
    while earlier < position {
        if layouts[earlier].stride == layout.stride && hash(&layouts[earlier]) == own {
            tag += 1;
        }
        earlier += 1;
    }
    tag
}

/// A hash of 30 bits. A collision cannot draw wrongly: the glue compares the layouts too.
const fn hash(layout: &Layout<'_>) -> u32 {
    const fn mix(hash: u32, word: u32) -> u32 {
        (hash.rotate_left(13) ^ word).wrapping_mul(0x9e37_79b1)
    }
    let mut hash = mix(0, layout.stride);
    let mut index = 0;
    while index < layout.len() {
        let attribute = layout.attribute(index);
        hash = mix(mix(hash, attribute.location), attribute.offset);
        let components = attribute.components();
        let mut each = components.each.split_at(components.count as usize).0;
        while let [it, rest @ ..] = each {
            hash = mix(
                hash,
                it.first_bit << 16 | it.width << 8 | it.encoding as u32,
            );
            each = rest;
        }
        hash = match components.last_step {
            None => hash,
            Some(LastStep::Octahedral) => mix(hash, 1),
            Some(LastStep::Tangent) => mix(hash, 2),
            Some(LastStep::MeshRange { .. }) => mix(hash, 3),
            Some(LastStep::Grid { step, .. }) => mix(mix(hash, 4), step.to_bits()),
            Some(LastStep::Range(range)) => mix(
                mix(hash, range.start_bits),
                range.end_bits ^ range.inclusive as u32,
            ),
        };
        index += 1;
    }
    hash >> 2
}
