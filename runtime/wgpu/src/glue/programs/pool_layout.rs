//! One of the layouts that a pool's meshes may have.

use alloc::vec::Vec;

use vertex_pull_runtime::__private::layout_tag;
use vertex_pull_runtime::{Attribute, Layout};

/// A copy of a layout that borrows nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PoolLayout {
    /// What the rows of such a mesh hold, and the shader switches on.
    pub(crate) tag: u32,
    pub(crate) stride: u32,
    pub(crate) attributes: Vec<Attribute>,
}

impl PoolLayout {
    /// The layouts of one `pool(..)`.
    pub(crate) fn list(layouts: &[Layout<'_>]) -> Vec<Self> {
        let copies = layouts.iter().enumerate().map(|(position, layout)| Self {
            tag: layout_tag(layouts, position),
            stride: layout.stride(),
            attributes: layout.attributes().collect(),
        });
        copies.collect()
    }

    #[cfg(feature = "pool")]
    pub(crate) fn get(&self) -> Layout<'_> {
        Layout::new(
            self.stride,
            vertex_pull_runtime::StepMode::Vertex,
            &self.attributes,
        )
    }

    /// Whether a shader that lists the layouts `listed` can be given a pool that has `stored`.
    pub(crate) fn are_among(listed: &[Self], stored: &[Self]) -> bool {
        listed.iter().all(|it| stored.contains(it))
    }
}
