//! How large a pool's memory is, and how large it may get.

use vertex_pull_runtime::__private::SlotAccess::Texture;
use vertex_pull_runtime::__private::{PAGE, TEXTURE_WIDTH};

use super::super::programs::draw_plan::{DrawPlan, PORTABLE_VERTICES, PlannedSlot, TEXEL_SIZE};
use super::parts::Parts;
use crate::error::{Error, refuse};

pub(crate) const TEXEL: u64 = TEXEL_SIZE as u64;

/// The bytes in a line of a texture.
pub(crate) const LINE: u64 = TEXEL * TEXTURE_WIDTH as u64;

/// The vertex indices that a base vertex can reach.
const ALL_VERTICES: u64 = 1 << 31;

/// A part doubles until it has this many bytes, and then grows by at least as many.
const SMALL: u64 = 32 << 10;

#[derive(Debug)]
pub(crate) struct PoolLimits {
    /// Whether the adapter has `FULL_DRAW_INDEX_UINT32`, if the user has told.
    pub(crate) has_full_indices: Option<bool>,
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
            has_full_indices: plan.limits.has_full_indices,
            binding: binding - binding % granules.heap,
            index_bytes: index_bytes - index_bytes % granules.indices,
            granules,
            index_unit: if has_index_texture { 48 } else { 12 },
        }
    }

    /// The sizes between `least` and `most` that are nearest to `most`, and within the limits if
    /// `least` is.
    pub(crate) fn nearest(&self, least: Parts<u64>, most: Parts<u64>) -> Parts<u64> {
        let least = self.rounded(least);
        let most = self.rounded(most);
        let heap = most.heap.min(self.binding.saturating_sub(least.table));
        let table = most.table.min(self.binding - heap);
        let allowed = Parts {
            table: table.min(table_size(self.vertices())),
            heap,
            indices: most.indices.min(self.index_bytes),
        };
        allowed.zip(least, u64::max)
    }

    /// The capacity that holds `needed`. It is `current`, if that does.
    pub(crate) fn capacity(
        &self,
        label: &str,
        current: Parts<u64>,
        needed: Parts<u64>,
    ) -> Result<Parts<u64>, Error> {
        let needed = self.rounded(needed);
        self.check(label, needed)?;
        if current.zip(needed, u64::max) == current {
            return Ok(current);
        }
        // A quarter keeps the free room small, and still copies each byte only a few times.
        let roomy = |size: u64| size + (size / 4).max(size.min(SMALL));
        // A part that is nearly full grows too, or it would cause the next copy a moment later.
        let wanted = self.rounded(current.zip(needed, |current, needed| {
            if needed > current {
                needed.max(roomy(current))
            } else {
                current.max(roomy(needed))
            }
        }));
        let mut table = wanted.table.min(table_size(self.vertices()));
        if table + wanted.heap > self.binding {
            // The table and the heap share the last free bytes, as they share the used ones. The
            // part that ran out gets at least half, so that few moves use those bytes up.
            let used = needed.table + needed.heap;
            let free = self.binding - used;
            let share = if needed.table > current.table {
                free / 2
            } else {
                (free * needed.table / used).min(free / 2)
            };
            let share = share - share % self.granules.table;
            table = table.min((needed.table + share).max(self.binding.saturating_sub(wanted.heap)));
        }
        Ok(Parts {
            table,
            heap: wanted.heap.min(self.binding - table),
            indices: wanted.indices.min(self.index_bytes),
        })
    }

    fn check(&self, label: &str, needed: Parts<u64>) -> Result<(), Error> {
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
        if needed.table > table_size(self.vertices()) {
            let remedy = match self.has_full_indices {
                None if needed.table <= table_size(ALL_VERTICES) => {
                    "Call `Pool::raise_index_limit`, or start a second pool."
                }
                _ => "Start a second pool.",
            };
            refuse!(
                Buffer(label),
                "the pool would need more than {} vertex indices, which is its limit. Each mesh \
                 takes a multiple of {PAGE}. {remedy}",
                self.vertices()
            );
        }
        Ok(())
    }

    /// Every vertex index is below this.
    fn vertices(&self) -> u64 {
        match self.has_full_indices {
            Some(true) => ALL_VERTICES,
            _ => PORTABLE_VERTICES.into(),
        }
    }

    fn rounded(&self, sizes: Parts<u64>) -> Parts<u64> {
        let round = |size: u64, granule| size.clamp(1, 1 << 62).next_multiple_of(granule);
        sizes.zip(self.granules, round)
    }
}

/// The bytes of a table that has a row for each of so many vertex indices.
fn table_size(vertices: u64) -> u64 {
    vertices / u64::from(PAGE) * TEXEL
}

#[cfg(test)]
mod tests {
    use super::*;

    /// WebGPU's default limits.
    fn limits(has_full_indices: Option<bool>) -> PoolLimits {
        PoolLimits {
            has_full_indices,
            binding: 128 << 20,
            index_bytes: 256 << 20,
            granules: Parts::default().map(|_: u64| TEXEL),
            index_unit: 12,
        }
    }

    /// Adds meshes of one page until one is refused, and returns how often the pool grew.
    /// `vertex_bytes` gives a mesh's size from the bytes that are used.
    fn growths(vertex_bytes: impl Fn(u64) -> u64) -> u32 {
        let limits = limits(Some(true));
        let mut capacity = Parts::default();
        let mut used = Parts::default();
        let mut growths = 0;
        loop {
            used.heap += vertex_bytes(used.heap);
            used.table += TEXEL;
            used.indices += 144;
            let Ok(next) = limits.capacity("test", capacity, used) else {
                assert!(used.table + used.heap > limits.binding);
                return growths;
            };
            assert_eq!(next.zip(used, u64::max), next);
            assert!(next.table + next.heap <= limits.binding);
            growths += u32::from(next != capacity);
            capacity = next;
        }
    }

    #[test]
    fn filling_a_binding_takes_a_few_dozen_growths() {
        let equal = growths(|_| 24 * 32);
        let shrinking = growths(|used| if used < 120 << 20 { 4096 } else { 16 });
        let swelling = growths(|used| if used < 4 << 20 { 16 } else { 4096 });
        assert!(
            equal <= 48 && shrinking.max(swelling) <= 72,
            "{equal}, {shrinking}, {swelling}"
        );
    }

    #[test]
    fn raising_the_index_limit_is_advised_only_if_it_could_help() {
        let advises = |has_full_indices, heap| {
            let limits = limits(has_full_indices);
            let needed = Parts {
                table: 5 << 20,
                heap,
                indices: 0,
            };
            let refusal = limits
                .capacity("test", Parts::default(), needed)
                .unwrap_err();
            alloc::format!("{refusal:?}").contains("raise_index_limit")
        };
        assert!(advises(None, 0));
        assert!(!advises(Some(false), 0));
        assert!(!advises(None, 128 << 20));
    }
}
