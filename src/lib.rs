//! Vertex pulling for wgpu and WebGPU.
//!
//! The shader loads its vertices from storage buffers, so they can have any format and many meshes
//! can share a draw. You keep the WGSL that you have. At compile time a macro rewrites it, checks it
//! against your Rust structs, and generates Rust types for its uniforms and bind groups.
//!
//! **Start with the [guide](manual::guide)**, which is the first page of the [manual].
//!
//! ```
//! use vertex_pull::wgpu_31::{Error, Program, Vertices};
//! use vertex_pull::{VertexLayout, packed::Oct16, pull_shader};
//!
//! #[repr(C)]
//! #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, VertexLayout)]
//! struct Vertex {
//!     position: [f32; 3],
//!     normal: Oct16, // a direction in four bytes
//! }
//!
//! // Or from a file: `pull_shader!(mod mesh = "mesh.wgsl")`.
//! pull_shader!(mod mesh = source = "
//!     struct Vertex { @location(0) position: vec3f, @location(1) normal: vec3f }
//!     @vertex fn vs(v: Vertex) -> @builtin(position) vec4f {
//!         return vec4f(v.position + 0.1 * v.normal, 1);
//!     }
//! ");
//!
//! # fn draw(device: &wgpu::Device, queue: &wgpu::Queue, pass: &mut wgpu::RenderPass, corners: &[Vertex])
//! # -> Result<(), Error> {
//! let program = Program::new(device, &mesh::SHADER)?;
//! let pipeline = mesh::wgpu_31::pipeline(&program, queue).depth(wgpu::TextureFormat::Depth32Float).build()?;
//! let vertices = Vertices::new(&program, queue, corners)?;
//! let triangles = mesh::wgpu_31::Buffers { vertex: &vertices }.bind(&program)?;
//!
//! pipeline.begin(pass, ()).draw(&triangles, .., ..)?;
//! # Ok(())
//! # }
//! # fn main() {}
//! ```
//!
//! | to | use | feature |
//! |---|---|---|
//! | describe a vertex | [`VertexLayout`](derive@VertexLayout), or a [`Layout`] by hand | |
//! | make it smaller | [`Pack`](derive@Pack), a [`Format`], or the field types in [`packed`] | |
//! | transform and check a shader, and generate its types and bindings | [`pull_shader!`] | `pull`, on by default |
//! | look up generated types, such as `Buffers` and `Group0` | [`sample`] | `pull` |
//! | generate them from a build script | [`build`] | `build` |
//! | transform a shader at run time | [`compile`] | `compile` |
//! | use `import` and `@if` in a shader | [WESL](manual::wesl) | `wesl` |
//! | draw with wgpu | [`wgpu_31`] | `wgpu-31`; also `wgpu-30` and `wgpu-29` |
//! | draw with anything else | [`Shader`] and [`reflect`], which are plain data | |
//! | draw many meshes of several layouts at once | [`wgpu_31::Pool`] | `pool` |
//! | draw many copies of them | [`wgpu_31::Placements`] | `pool` |
//! | pack a mesh on any thread, or into a file | [`MeshData`] | `pool` |
//! | use glam's and half's types as fields | [`VertexField`] | `glam-0-34`, `glam-0-33`, `half-2` |

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![cfg_attr(
    not(all(
        feature = "pull",
        feature = "build",
        feature = "compile",
        feature = "pool",
        feature = "wgpu-31"
    )),
    allow(
        rustdoc::broken_intra_doc_links,
        reason = "the documentation links to every feature"
    )
)]

// Its snippets need these features.
#[cfg(any(
    all(doc, not(doctest)),
    all(doctest, feature = "build", feature = "compile", feature = "wesl")
))]
pub mod manual;
#[cfg(all(doc, not(doctest), feature = "pull"))]
pub mod sample;

#[cfg(feature = "modules")]
mod if_compile;
#[cfg(feature = "modules")]
mod per_wgpu;
#[cfg(feature = "pull")]
mod pull_shader;

#[cfg(feature = "build")]
pub use vertex_pull_codegen::build;
#[cfg(feature = "compile")]
pub use vertex_pull_codegen::{Compiled, compile};
#[cfg(any(feature = "build", feature = "compile"))]
pub use vertex_pull_codegen::{DefaultValue, Error, Options};
#[cfg(feature = "modules")]
pub use vertex_pull_runtime::bytemuck;
pub use vertex_pull_runtime::{
    Attribute, BitField, Fetch, FieldFormat, FixedRanges, Format, Layout, OutOfRange, Pack, Packed,
    Padded, ParseFormatError, ScalarKind, Shader, StepMode, Storable, VertexField, VertexLayout,
    packed, reflect,
};
#[cfg(feature = "pool")]
pub use vertex_pull_runtime::{MeshData, MeshError, MeshErrorKind, MeshRange};
#[cfg(feature = "wgpu-29")]
pub use vertex_pull_wgpu::wgpu_29;
#[cfg(feature = "wgpu-30")]
pub use vertex_pull_wgpu::wgpu_30;
#[cfg(feature = "wgpu-31")]
pub use vertex_pull_wgpu::wgpu_31;

/// [Vertex structs](manual::vertices) in the manual has every option.
///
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
/// The derive takes tuple structs, generics, `repr(packed)` and fields under `#[cfg]`. A generic struct is
/// checked for each instantiation whose `LAYOUT` is used, so `cargo check` may miss what `cargo build` finds.
///
/// If an option names a constant or a `remote` type, the derive adds `#[allow(deprecated)]`. So write
/// `deny(deprecated)` in place of `forbid`:
///
/// ```compile_fail,E0453
/// #![forbid(deprecated)]
/// const FIRST: u32 = 3;
///
/// #[derive(vertex_pull::VertexLayout)]
/// #[vertex(location = FIRST)]
/// struct Object([f32; 3]);
/// ```
///
pub use vertex_pull_macros::VertexLayout;

/// [Packing vertices](manual::packing) in the manual has every option.
///
/// ```
/// use vertex_pull::{Pack, Packed};
///
/// #[derive(Clone, Copy, Debug, PartialEq, Pack)]
/// struct Face {
///     #[vertex(bits = 6)]
///     cell: [u8; 3],
///     #[vertex(bits = 3)]
///     side: u8,
///     #[vertex(bits = 8, range = 0.0..=1.0)]
///     light: f32,
/// }
///
/// let face = Face { cell: [1, 2, 63], side: 5, light: 1.0 };
/// let stored = Packed::try_new(face)?;
/// assert_eq!(size_of_val(&stored), 4);
/// assert_eq!(stored.unpack(), face);
///
/// let error = Packed::try_new(Face { side: 8, ..face }).unwrap_err();
/// assert_eq!(error.field(), "side");
/// assert_eq!(Packed::clamped(Face { side: 8, ..face }).unpack().side, 7);
/// # Ok::<(), vertex_pull::OutOfRange>(())
/// ```
///
pub use vertex_pull_macros::Pack;

/// What generated code uses. Any release may change it.
#[doc(hidden)]
pub mod __private {
    #[cfg(feature = "modules")]
    pub use crate::__if_compile as if_compile;
    #[cfg(feature = "modules")]
    pub use crate::__per_wgpu as per_wgpu;
    #[cfg(feature = "modules")]
    pub use crate::per_wgpu::{if_wgpu_29, if_wgpu_30, if_wgpu_31};
    #[cfg(feature = "compile")]
    pub use vertex_pull_codegen::__private::{
        Accessors, Adjustment, AsPath, Call, Fragment, Number, Reloaded, Request, ShaderInput,
        SlotLoad, default_value, owned,
    };
    #[cfg(feature = "pull")]
    pub use vertex_pull_macros::pull_shader;
    pub use vertex_pull_runtime::__private::*;
}
