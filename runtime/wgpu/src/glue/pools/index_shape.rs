//! How one pool stores its indices. The runtime's `shader/pool.rs` draws the bytes.

use vertex_pull_runtime::__private::SlotAccess::Texture;
use vertex_pull_runtime::__private::{INDEX_BLOCK, PAGE};

use super::super::programs::draw_plan::PlannedSlot;
use super::super::wgpu::IndexFormat;

/// The vertex indices that 16-bit indices reach from one base vertex.
pub(super) const WINDOW: u32 = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct IndexShape {
    pub(super) format: IndexFormat,
    /// A part takes whole blocks of this many bytes, which are whole triangles and whole words.
    pub(super) block_size: u64,
    /// Whether the windows of the blocks are stored, for a shader that reads 16-bit indices.
    pub(super) has_windows: bool,
    /// Whether a texture has a copy of the indices, for a shader that cannot read a buffer.
    pub(super) has_texture: bool,
}

impl IndexShape {
    pub(super) fn new(format: IndexFormat, slot: &PlannedSlot) -> Self {
        let has_windows = slot.reads_indices && format == IndexFormat::Uint16;
        let has_texture = slot.reads_indices && slot.access == Some(Texture);
        let whole_texels = 2 * u64::from(INDEX_BLOCK);
        Self {
            format,
            block_size: if has_windows || has_texture {
                whole_texels
            } else {
                12
            },
            has_windows,
            has_texture,
        }
    }

    pub(super) fn is_narrow(self) -> bool {
        self.format == IndexFormat::Uint16
    }

    /// The indices in a block.
    pub(super) fn block_len(self) -> u64 {
        self.block_size / if self.is_narrow() { 2 } else { 4 }
    }

    /// The bytes that a block and its window take in one copy.
    pub(super) fn block_cost(self) -> u64 {
        self.block_size + 2 * u64::from(self.has_windows)
    }

    /// The pages of a mesh. The last value of a window restarts a strip, so a mesh with 16-bit
    /// indices never has the last vertex index of its last page.
    pub(super) fn pages(self, vertices: u32) -> u64 {
        let spare = u64::from(self.is_narrow() && vertices > 0);
        (u64::from(vertices) + spare).div_ceil(PAGE.into())
    }

    /// The base vertex of a draw of the stored indices of a mesh.
    pub(super) fn base_vertex(self, first_vertex: u32) -> u32 {
        if self.is_narrow() {
            first_vertex / WINDOW * WINDOW
        } else {
            0
        }
    }
}
