//! What stands in for pools without the Cargo feature `pool`.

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
