//! What bindings know of a pool. Without the feature `pool`, nothing implements it.

use core::fmt;

use super::super::programs::pool_layout::PoolLayout;
use super::super::wgpu;
use super::memory::Memory;

/// A pool's memory, from one growth to the next.
pub(crate) trait BoundPool: fmt::Debug + wgpu::WasmNotSendSync {
    fn layouts(&self) -> &[PoolLayout];

    /// The indices in the form that an accessor reads, if the pool keeps them so.
    fn readable_indices(&self) -> Option<&Memory>;

    /// Sends the meshes that were inserted since the last call. Returns one more than the highest
    /// id among all meshes, or `None` if the pool has moved to other memory.
    fn flush(&self) -> Option<u32>;
}
