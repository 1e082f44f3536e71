//! What stands in for pools without the Cargo feature `pool`.

use core::marker::PhantomData;

use super::super::data::slice::Slice;

/// Stands in for `Pool`, which needs the Cargo feature `pool`. So a generated module that has a
/// pool still compiles when some other crate turns on a version of wgpu.
#[derive(Debug)]
pub enum Pool {}

impl Pool {
    /// Cannot be called.
    #[must_use]
    pub fn slice(&self) -> Slice<'_> {
        unreachable!("this type has no values")
    }
}

/// Stands in for `Placements`, in the same way.
pub struct Placements<T>(Pool, PhantomData<T>);

impl<T> Placements<T> {
    /// Cannot be called.
    #[must_use]
    pub fn slice(&self) -> Slice<'_> {
        self.0.slice()
    }
}

impl<T> core::fmt::Debug for Placements<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.0.fmt(f)
    }
}
