//! Programs and bindings for wgpu 29: the items of `wgpu_31`, with this version's types.
//!
//! Start at [`Program`]. [`Encoder`] and [`buffer_layout!`] say what differs.

mod glue;

pub use glue::*;
// By name too, so that rustc can say which feature is missing.
#[cfg(feature = "pool")]
pub use glue::{Mesh, Part, Placements, Pool, PoolBuilder};

/// The `wgpu::VertexBufferLayout<'static>` of a [`Layout`](vertex_pull_runtime::Layout) constant.
///
/// A layout that fixed-function fetch cannot read, because of a format or a divisor, does not
/// compile. This version of wgpu has no `Snorm10_10_10_2`.
#[macro_export]
macro_rules! __wgpu_29_buffer_layout {
    ($layout:expr $(,)?) => {
        $crate::__buffer_layout!(wgpu_29, $layout)
    };
}

#[doc(inline)]
pub use crate::__wgpu_29_buffer_layout as buffer_layout;

mod dependency {
    pub use ::wgpu_29 as wgpu;
}

mod version {
    mod before_30;
    mod before_31;

    pub(super) use before_30::*;
    pub(super) use before_31::*;
}
