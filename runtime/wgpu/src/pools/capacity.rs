//! How large a pool's memory is, and how large it may get.

use vertex_pull_runtime::__private::SlotAccess::Texture;
use vertex_pull_runtime::__private::{PAGE, TEXTURE_WIDTH};

use super::parts::Parts;
use crate::draws::plan::{DrawPlan, PlannedSlot, TEXEL_SIZE};
use crate::refusal::{Refusal, refuse};

pub(crate) const TEXEL: u64 = TEXEL_SIZE as u64;

/// The bytes in a line of a texture.
pub(crate) const LINE: u64 = TEXEL * TEXTURE_WIDTH as u64;

/// The vertex indices that every device can draw.
const PORTABLE_VERTICES: u64 = 1 << 24;

/// The vertex indices that a base vertex can reach.
pub(crate) const ALL_VERTICES: u64 = 1 << 31;

#[derive(Debug)]
pub(crate) struct PoolLimits {
    /// Every vertex index is below this.
    pub(crate) vertices: u64,
    /// The most bytes in the table and the heap together.
    binding: u64,
    index_bytes: u64,
    /// Every capacity is a multiple of its granule: a texture grows by whole lines.
    granules: Parts<u64>,
    /// A mesh's indices take a multiple of this many bytes: whole triangles, and in a texture
    /// whole texels too.
    pub(crate) index_unit: u64,
}

impl PoolLimits {
    pub(crate) fn new(plan: &DrawPlan, slot: &PlannedSlot) -> Self {
        let is_texture = slot.access == Some(Texture);
        let has_index_texture = is_texture && slot.reads_indices;
        let granule = |is_texture| if is_texture { LINE } else { TEXEL };
        let granules = Parts {
            table: granule(is_texture),
            heap: granule(is_texture),
            indices: granule(has_index_texture),
        };
        let binding = slot.max_size(&plan.limits);
        let mut index_bytes = plan.limits.buffer.min(4 * u64::from(u32::MAX));
        if slot.reads_indices {
            index_bytes = index_bytes.min(binding);
        }
        Self {
            vertices: PORTABLE_VERTICES,
            binding: binding - binding % granules.heap,
            index_bytes: index_bytes - index_bytes % granules.indices,
            granules,
            index_unit: if has_index_texture { 48 } else { 12 },
        }
    }

    /// The capacity of an empty pool.
    pub(crate) fn smallest(&self) -> Parts<u64> {
        self.granules
    }

    /// The bytes of a table that has a row for every vertex index.
    pub(crate) fn largest_table(&self) -> u64 {
        self.vertices / u64::from(PAGE) * TEXEL
    }

    /// The capacity that holds `needed`. It is `current`, if that does.
    pub(crate) fn capacity(
        &self,
        label: &str,
        current: Parts<u64>,
        needed: Parts<u64>,
    ) -> Result<Parts<u64>, Refusal> {
        if needed.table > self.largest_table() {
            let remedy = match self.vertices {
                PORTABLE_VERTICES => "Call `Pool::raise_index_limit`, or start a second pool.",
                _ => "Start a second pool.",
            };
            refuse!(
                Buffer(label),
                "the pool would need more than {} vertex indices, which is its limit. Each mesh \
                 takes a multiple of {PAGE}. {remedy}",
                self.vertices
            );
        }
        let round = |size: u64, granule| size.clamp(1, 1 << 62).next_multiple_of(granule);
        let needed = needed.zip(self.granules, round);
        let sizes = [
            ("vertices", needed.table + needed.heap, self.binding),
            ("indices", needed.indices, self.index_bytes),
        ];
        if let Some((what, size, limit)) = sizes.into_iter().find(|it| it.1 > it.2) {
            refuse!(
                Buffer(label),
                "the pool would need {size} bytes for its {what}, and the device takes at most \
                 {limit}. Request higher limits, or start a second pool."
            );
        }

        // A quarter keeps the free room small, and still copies each byte only a few times.
        let wanted = current.zip(needed, |current, needed| {
            if needed > current {
                needed.max(current + current / 4)
            } else {
                current
            }
        });
        let wanted = wanted.zip(self.granules, round);
        // At the limit, the table and the heap give their free room to each other.
        let table = wanted.table.min(self.binding - needed.heap);
        Ok(Parts {
            table,
            heap: wanted.heap.min(self.binding - table),
            indices: wanted.indices.min(self.index_bytes),
        })
    }
}
