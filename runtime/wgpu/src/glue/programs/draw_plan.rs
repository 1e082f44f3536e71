//! What a program takes for each draw: a slice for each slot, and a row of parameters.

use alloc::string::String;
use alloc::vec::Vec;

use vertex_pull_runtime::__private::SlotAccess::{self, Native, Storage, Texture, WritableStorage};
use vertex_pull_runtime::__private::{PerIndex, Slot, TEXTURE_WIDTH};
use vertex_pull_runtime::reflect::Role;
use vertex_pull_runtime::{Shader, StepMode};

use super::super::wgpu;
use super::owned_layout::OwnedLayout;
use super::pool_layout::PoolLayout;
use super::range_checks::RangeChecks;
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
    pub(crate) is_native: bool,
    pub(crate) first_index: bool,
    /// Whether the shader's own code reads each index.
    pub(crate) reads_index: PerIndex<bool>,
    pub(crate) has_pool: bool,
    /// The slot of the pool among the vertex buffers.
    pub(crate) drawn_pool: Option<usize>,
    /// The slot of the placements that a draw reads.
    pub(crate) placed: Option<usize>,
    /// Under `merge_placements`, the vertex indices that each cluster takes.
    pub(crate) cluster_corners: Option<u32>,
    pub(crate) range_checks: RangeChecks,
}

impl DrawPlan {
    /// The vertices of one instance, if the shader computes both indices from the vertex index.
    #[inline]
    pub(crate) fn merged(&self) -> Option<u32> {
        self.vertices_per_instance.filter(|_| !self.is_native)
    }

    /// The size up to which a slice fits one slot, wherever the slice starts.
    pub(crate) fn max_slot_size(&self, slot: usize) -> u64 {
        let slot = &self.slots[slot];
        let has_lead =
            slot.starts_anywhere && matches!(slot.access, Some(Storage | WritableStorage));
        let longest_lead = u64::from(has_lead) * (self.limits.storage_alignment - 4);
        slot.max_size(&self.limits).saturating_sub(longest_lead)
    }
}

/// What the device allows a draw and its bindings.
#[derive(Debug, Default)]
pub(crate) struct SizeLimits {
    /// The bytes in the largest buffer.
    pub(crate) buffer: u64,
    pub(crate) storage_binding: u64,
    pub(crate) texture_height: u64,
    pub(crate) storage_alignment: u64,
    pub(crate) uniform_alignment: u64,
    /// Whether the adapter has `FULL_DRAW_INDEX_UINT32`, if the user has told.
    pub(crate) has_full_indices: Option<bool>,
    pub(crate) has_base_vertex: bool,
    pub(crate) has_indirect: bool,
    /// Whether the highest value of an index is a restart, on a device where the topology does not
    /// decide that. WebGL2 always restarts. Other OpenGL must be asked to, and wgpu does not ask.
    pub(crate) restarts: Option<bool>,
    /// The most workgroups on one axis of a dispatch.
    pub(crate) workgroups: u32,
}

impl SizeLimits {
    /// Without the adapter's flags, the version decides: only OpenGL ES and WebGL2 lack what draws need.
    pub(crate) fn new(device: &wgpu::Device, downlevel: Option<wgpu::DownlevelFlags>) -> Self {
        let limits = device.limits();
        let info = device.adapter_info();
        let version = &info.driver_info;
        let is_desktop = version.starts_with(|it: char| it.is_ascii_digit());
        let is_full = info.backend != wgpu::Backend::Gl || is_desktop;
        let is_es_32 = is_full || version.starts_with("OpenGL ES 3.2");
        let is_es_31 = is_es_32 || version.starts_with("OpenGL ES 3.1");
        let has = |flag| downlevel.map(|flags| flags.contains(flag));
        Self {
            buffer: limits.max_buffer_size,
            storage_binding: limits.max_storage_buffer_binding_size,
            texture_height: limits.max_texture_dimension_2d.into(),
            storage_alignment: limits.min_storage_buffer_offset_alignment.into(),
            uniform_alignment: limits.min_uniform_buffer_offset_alignment.into(),
            has_full_indices: has(wgpu::DownlevelFlags::FULL_DRAW_INDEX_UINT32),
            has_base_vertex: has(wgpu::DownlevelFlags::BASE_VERTEX).unwrap_or(is_es_32),
            has_indirect: has(wgpu::DownlevelFlags::INDIRECT_EXECUTION).unwrap_or(is_es_31),
            restarts: (info.backend == wgpu::Backend::Gl).then_some(cfg!(target_family = "wasm")),
            workgroups: limits.max_compute_workgroups_per_dimension,
        }
    }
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
    pub(crate) layout: OwnedLayout,
    /// Whether an accessor reads the slot, at indices that no base is added to.
    pub(crate) has_accessor: bool,
    /// The layouts of the meshes, if the slot holds a pool.
    pub(crate) pool: Option<Vec<PoolLayout>>,
    /// Whether a draw reads the element at the id of the vertex's mesh.
    pub(crate) is_per_mesh: bool,
    /// Whether the shader reads the pool's indices.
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
            layout: OwnedLayout::new(layout),
            has_accessor: slot.has_accessor,
        }
    }

    pub(crate) fn is_stored_to(&self) -> bool {
        self.access == Some(WritableStorage)
    }

    /// The elements in so many bytes. The last may be short. With a stride of 0 there is no end.
    #[inline]
    pub(crate) fn elements(&self, bytes: u64) -> u64 {
        let Some(rest) = bytes.checked_sub(self.extent) else {
            return 0;
        };
        rest.checked_div(self.stride).map_or(u64::MAX, |it| it + 1)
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
