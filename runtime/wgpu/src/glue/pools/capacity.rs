//! How large a pool's memory is, and how large it may get.

use alloc::format;
use alloc::string::String;

use vertex_pull_runtime::__private::PAGE;

use super::super::data::texture::TEXEL;
use super::super::programs::draw_plan::{DrawPlan, PORTABLE_VERTICES, PlannedSlot};
use super::areas::{Area, Areas};
use super::index_shape::IndexShape;

/// The vertex indices that a base vertex can reach.
const ALL_VERTICES: u64 = 1 << 31;

/// An area doubles until it has this many bytes, and then grows by at least as many.
const SMALL: u64 = 32 << 10;

#[derive(Debug)]
pub(super) struct PoolLimits {
    /// Whether the adapter has `FULL_DRAW_INDEX_UINT32`, if the user has told.
    pub(super) has_full_indices: Option<bool>,
    /// The bytes that a unit of each area takes on the device.
    pub(super) prices: Areas,
    budget: u64,
    /// The most bytes in the table and the heap together.
    binding: u64,
    /// The most bytes in one copy of the indices, and the bytes of a block there.
    index_bytes: u64,
    block_cost: u64,
}

#[derive(Clone, Copy)]
enum Limit {
    Budget,
    Vertices,
    Indices,
    Pages,
}

const LIMITS: [Limit; 4] = [Limit::Budget, Limit::Vertices, Limit::Indices, Limit::Pages];

impl PoolLimits {
    pub(super) fn new(plan: &DrawPlan, slot: &PlannedSlot, shape: IndexShape, budget: u64) -> Self {
        let binding = slot.max_size(&plan.limits);
        let mut index_bytes = plan.limits.buffer.min(u32::MAX.into());
        if slot.reads_indices {
            index_bytes = index_bytes.min(binding);
        }
        let block_cost = shape.block_cost();
        let block = block_cost * (1 + u64::from(shape.has_texture));
        Self {
            has_full_indices: plan.limits.has_full_indices,
            prices: Areas([TEXEL, TEXEL, block, block]),
            budget,
            binding,
            // The indices are padded to a texel, and one more texel has the last word.
            index_bytes: (index_bytes / TEXEL).saturating_sub(1) * TEXEL,
            block_cost,
        }
    }

    /// The first limit that `needed` is past, as a fault and a remedy.
    pub(super) fn fault(&self, needed: Areas) -> Option<(String, &'static str)> {
        LIMITS.into_iter().find_map(|limit| {
            let (prices, most) = self.terms(limit);
            let size = needed.cost(prices);
            let device = |what| {
                let fault = format!("{size} bytes for its {what}, and the device takes at most {most}");
                (fault, "request higher limits")
            };
            (size > most).then(|| match limit {
                Limit::Budget => {
                    let fault = format!("{size} bytes, and its budget is {most}");
                    (fault, "give a higher budget")
                }
                Limit::Vertices => device("vertices"),
                Limit::Indices => device("indices"),
                Limit::Pages => {
                    let fault = format!(
                        "more than {most} vertex indices, of which each mesh takes a multiple of {PAGE}"
                    );
                    match self.has_full_indices {
                        None if size <= ALL_VERTICES => (fault, "call `Pool::raise_index_limit`"),
                        _ => (fault, "start a second pool"),
                    }
                }
            })
        })
    }

    /// The capacity for a pool that had `current`, and needs `needed` because of `added`.
    pub(super) fn grown(&self, current: Areas, needed: Areas, added: Areas) -> Areas {
        // A quarter keeps the free room small, and still copies each byte only a few times. An area
        // that is nearly full grows too, or it would cause the next copy a moment later.
        let roomy = |area| {
            let size: u64 = needed[area];
            current[area].max(size + (size / 4).max(size.min(SMALL / self.prices[area])))
        };
        self.nearest(needed, Areas::from_fn(roomy), added)
    }

    /// Sizes from `needed`, which has no fault, up to `wanted`, within every limit.
    ///
    /// The areas share half of a limit's last free bytes as they share the used ones, and half as
    /// `added` would use them. So few moves use those bytes up, even if the meshes change in kind.
    pub(super) fn nearest(&self, needed: Areas, mut wanted: Areas, added: Areas) -> Areas {
        for (prices, most) in LIMITS.map(|limit| self.terms(limit)) {
            if wanted.cost(prices) <= most {
                continue;
            }
            let half = u128::from(most - needed.cost(prices)) / 2;
            for area in Area::ALL.into_iter().filter(|&area| prices[area] > 0) {
                let share =
                    |of: Areas| half * u128::from(of[area]) / u128::from(of.cost(prices).max(1));
                let share = u64::try_from(share(needed) + share(added)).unwrap_or(0);
                wanted[area] = wanted[area].min(needed[area] + share);
            }
        }
        wanted
    }

    /// What a unit of each area counts towards `limit`, and the highest sum.
    fn terms(&self, limit: Limit) -> (Areas, u64) {
        let block = self.block_cost;
        let vertex_indices = match self.has_full_indices {
            Some(true) => ALL_VERTICES,
            _ => PORTABLE_VERTICES.into(),
        };
        match limit {
            Limit::Budget => (self.prices, self.budget),
            Limit::Vertices => (Areas([TEXEL, TEXEL, 0, 0]), self.binding),
            Limit::Indices => (Areas([0, 0, block, block]), self.index_bytes),
            Limit::Pages => (Areas([PAGE.into(), 0, 0, 0]), vertex_indices),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// WebGPU's default limits.
    fn limits(has_full_indices: Option<bool>) -> PoolLimits {
        PoolLimits {
            has_full_indices,
            prices: Areas([TEXEL, TEXEL, 12, 12]),
            budget: u64::MAX,
            binding: 128 << 20,
            index_bytes: 256 << 20,
            block_cost: 12,
        }
    }

    /// Adds meshes of one page until one is refused, and returns how often the pool grew.
    /// `vertex_bytes` gives a mesh's size from the bytes that are used.
    fn growths(vertex_bytes: impl Fn(u64) -> u64) -> u32 {
        let limits = limits(Some(true));
        let mut capacity = Areas::default();
        let mut used = Areas::default();
        let mut growths = 0;
        loop {
            let added = Areas([1, vertex_bytes(used[Area::Heap] * TEXEL) / TEXEL, 12, 0]);
            used = used.plus(added);
            if !used.fits(capacity) {
                if limits.fault(used).is_some() {
                    assert!((used[Area::Table] + used[Area::Heap]) * TEXEL > limits.binding);
                    return growths;
                }
                capacity = limits.grown(capacity, used, added);
                assert!(used.fits(capacity) && limits.fault(capacity).is_none());
                growths += 1;
            }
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
            let fault = limits(has_full_indices).fault(Areas([5 << 16, heap, 0, 0]));
            fault.unwrap().1.contains("raise_index_limit")
        };
        assert!(advises(None, 0));
        assert!(!advises(Some(false), 0));
        assert!(!advises(None, 8 << 20));
    }
}
