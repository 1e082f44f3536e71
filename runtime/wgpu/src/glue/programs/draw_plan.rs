//! What a program takes for each draw: a slice for each slot, and a row of parameters.

use alloc::string::String;
use alloc::vec::Vec;

use vertex_pull_runtime::__private::SlotAccess::{self, Native, Storage, Texture, WritableStorage};
use vertex_pull_runtime::__private::{Slot, TEXTURE_WIDTH};
use vertex_pull_runtime::reflect::Role;
use vertex_pull_runtime::{Shader, StepMode};

use super::pool_layout::PoolLayout;
use super::row_layout::RowLayout;

/// The bytes in a texel of `rgba32uint`.
pub(crate) const TEXEL_SIZE: u32 = 16;

/// The vertices that an index reaches on every device.
pub(crate) const PORTABLE_VERTICES: u32 = 1 << 24;

#[derive(Debug, Default)]
pub(crate) struct DrawPlan {
    pub(crate) label: String,
    pub(crate) slots: Vec<PlannedSlot>,
    pub(crate) row: RowLayout,
    pub(crate) limits: SizeLimits,
    /// The option `merge_instances`, whatever the fetch.
    pub(crate) vertices_per_instance: Option<u32>,
    /// Whether the shader computes both indices from the draw's vertex index.
    pub(crate) is_merged: bool,
}

/// The device's limits on the sizes and offsets of bindings.
#[derive(Debug, Default)]
pub(crate) struct SizeLimits {
    pub(crate) buffer: u64,
    pub(crate) storage_binding: u64,
    pub(crate) texture_height: u64,
    pub(crate) storage_alignment: u64,
    pub(crate) uniform_alignment: u64,
    /// Whether the adapter has `FULL_DRAW_INDEX_UINT32`, if the user has told.
    pub(crate) has_full_indices: Option<bool>,
}

#[derive(Debug, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub(crate) struct PlannedSlot {
    /// `None` if the layout is empty, or no stage of this program sees the slot.
    pub(crate) access: Option<SlotAccess>,
    /// `None` if no draw steps through the buffer: an accessor's, a pool, or a `per_mesh` one.
    pub(crate) step: Option<StepMode>,
    pub(crate) stride: u64,
    pub(crate) divisor: u64,
    /// The fewest bytes that hold one element.
    pub(crate) extent: u64,
    /// Whether the data may start at any multiple of 4.
    pub(crate) starts_anywhere: bool,
    /// Whether the shader's own code reads the index that steps through the slot.
    pub(crate) index_is_read: bool,
    /// Whether an accessor reads the slot, at indices that no base is added to.
    pub(crate) has_accessor: bool,
    /// The layouts of the meshes, if the slot holds a pool.
    pub(crate) pool: Option<Vec<PoolLayout>>,
    /// Whether a draw reads the element at the id of the vertex's mesh.
    pub(crate) is_per_mesh: bool,
    /// Whether an accessor reads the pool's indices.
    pub(crate) reads_indices: bool,
}

impl PlannedSlot {
    pub(crate) fn new(shader: &Shader<'_>, slot: Slot<'_>, is_used: bool) -> Self {
        let Slot { layout, access, .. } = slot;
        let pool = layout.pool_layouts();
        let is_its_indices =
            |role| matches!(role, Role::PoolIndices(n) if n as usize == slot.number);
        Self {
            access: (is_used && !layout.is_empty()).then_some(access),
            step: slot.step(),
            stride: layout.stride().into(),
            divisor: layout.divisor().into(),
            extent: layout.extent(),
            starts_anywhere: access == Native || (shader.has_base_offsets() && pool.is_none()),
            pool: pool.map(PoolLayout::list),
            reads_indices: shader.entries().iter().any(|it| is_its_indices(it.role())),
            is_per_mesh: layout.is_per_mesh() && slot.number < shader.buffers().len(),
            index_is_read: shader.reads_index(layout.step()),
            has_accessor: slot.has_accessor,
        }
    }

    /// The most bytes that can be bound, a multiple of 4.
    pub(crate) fn max_size(&self, limits: &SizeLimits) -> u64 {
        // The shader counts a base offset in a `u32`.
        let addressable = u32::MAX.into();
        let size = match self.access {
            None | Some(Native) => limits.buffer,
            Some(Storage | WritableStorage) => {
                limits.storage_binding.min(limits.buffer).min(addressable)
            }
            Some(Texture) => {
                let line = u64::from(TEXTURE_WIDTH * TEXEL_SIZE);
                limits.texture_height.min(addressable / line) * line
            }
        };
        size / 4 * 4
    }
}
