//! What bindings know of a pool. Without the feature `pool`, nothing implements it.

use core::fmt;

use super::super::wgpu;
use super::slice::Memory;
use crate::draws::pool_layout::PoolLayout;

/// A pool's memory, from one growth to the next.
pub(crate) trait BoundPool: fmt::Debug + wgpu::WasmNotSendSync {
    fn layouts(&self) -> &[PoolLayout];

    /// The indices in the form that an accessor reads, if the pool keeps them so.
    fn readable_indices(&self) -> Option<&Memory>;

    /// Sends the meshes that were inserted since the last call. Returns one more than the highest
    /// id among all meshes, or `None` if the pool has moved to other memory.
    fn flush(&self) -> Option<u32>;
}

/// Stands in for `Pool`, which needs the Cargo feature `pool`. So a generated module that has a
/// pool still compiles when some other crate turns on a version of wgpu.
#[cfg(not(feature = "pool"))]
#[derive(Debug)]
pub enum Pool {}

#[cfg(not(feature = "pool"))]
impl Pool {
    /// Cannot be called.
    #[must_use]
    pub fn slice(&self) -> super::slice::Slice<'_> {
        unreachable!("this type has no values")
    }
}
