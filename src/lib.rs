//! Vertex pulling for wgpu and WebGPU.

#![no_std]

#[cfg(doctest)]
mod manual;

#[cfg(feature = "pull")]
mod pull_shader;

#[cfg(feature = "build")]
pub use vertex_pull_codegen::build;
#[cfg(feature = "compile")]
pub use vertex_pull_codegen::{Compiled, compile};
#[cfg(any(feature = "build", feature = "compile"))]
pub use vertex_pull_codegen::{Error, Options};
#[cfg(feature = "wgpu-31")]
pub use vertex_pull_runtime::wgpu_31;
pub use vertex_pull_runtime::{
    Attribute, Fetch, FieldFormat, Format, Layout, ParseFormatError, ScalarKind, Shader, StepMode,
    VertexField, VertexLayout, packed, reflect,
};
#[cfg(feature = "modules")]
pub use vertex_pull_runtime::{Padded, bytemuck};

/// ```
/// use vertex_pull::{Format, VertexLayout, packed::Oct16};
///
/// #[repr(C)]
/// #[derive(VertexLayout)]
/// struct Vertex {
///     position: [f32; 3],
///     normal: Oct16,
///     #[vertex(format = Unorm16x2)]
///     uv: [u16; 2],
/// }
///
/// let uv = Vertex::LAYOUT.attribute(2);
/// assert_eq!((uv.location(), uv.format(), uv.offset()), (2, Format::Unorm16x2, 16));
/// ```
///
pub use vertex_pull_macros::VertexLayout;

/// What generated code uses. Any release may change it.
#[doc(hidden)]
pub mod __private {
    #[cfg(feature = "pull")]
    pub use vertex_pull_macros::pull_shader;
    pub use vertex_pull_runtime::__private::*;
}
