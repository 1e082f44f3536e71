//! One of the layouts that a pool's meshes may have.

use alloc::vec::Vec;

use vertex_pull_runtime::{Attribute, Layout};

/// A copy of a layout that borrows nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PoolLayout {
    pub(crate) stride: u32,
    pub(crate) attributes: Vec<Attribute>,
}

impl PoolLayout {
    pub(crate) fn new(layout: &Layout<'_>) -> Self {
        Self {
            stride: layout.stride(),
            attributes: layout.attributes().collect(),
        }
    }
}
