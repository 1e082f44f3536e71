//! Vertex pulling for wgpu and WebGPU.

#![no_std]

#[cfg(doctest)]
mod manual;

pub use vertex_pull_runtime::{
    Attribute, Fetch, Format, Layout, ParseFormatError, ScalarKind, Shader, StepMode, VertexLayout,
    reflect,
};

/// What generated code uses. Any release may change it.
#[doc(hidden)]
pub mod __private {
    pub use vertex_pull_runtime::__private::*;
}
