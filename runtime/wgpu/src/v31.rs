//! Programs and bindings for wgpu 31.
//!
//! A [`Program`] turns a [`Shader`](vertex_pull_runtime::Shader) into a module and layouts, and makes a
//! [`Pipeline`]. [`Bindings`] hold the buffers of a draw. A [`Recorder`] checks each draw, which then
//! means the same under every [`Fetch`](vertex_pull_runtime::Fetch) and on every device.
//!
//! ```
//! # use vertex_pull_runtime::{Shader, VertexLayout};
//! # use vertex_pull_wgpu::wgpu_31::{Error, Program, Vertices};
//! # fn draw<Vertex: VertexLayout + bytemuck::Pod>(
//! #     device: &wgpu::Device,
//! #     queue: &wgpu::Queue,
//! #     shader: &Shader,
//! #     corners: &[Vertex],
//! #     pass: &mut wgpu::RenderPass,
//! # ) -> Result<(), Error> {
//! let program = Program::new(device, shader)?;
//! let pipeline = program.pipeline(queue).targets([wgpu::TextureFormat::Rgba8Unorm]).build()?;
//! let vertices = Vertices::new(&program, queue, corners)?;
//! let mesh = program.bind(&[vertices.slice(..)])?;
//!
//! pipeline.begin(pass, ()).draw(&mesh, .., ..)?;
//! # Ok(())
//! # }
//! ```

// `glue` is the same for every version of wgpu. What differs is in `version`.
mod glue;

pub use glue::*;
// By name too, so that rustc can say which feature is missing.
#[cfg(feature = "pool")]
pub use glue::{Mesh, Part, Placements, Pool, PoolBuilder};

/// The `wgpu::VertexBufferLayout<'static>` of a [`Layout`](vertex_pull_runtime::Layout) constant.
///
/// A layout that fixed-function fetch cannot read, because of a format or a divisor, does not
/// compile.
///
/// ```
/// # use {vertex_pull_runtime::{Format, Layout}, vertex_pull_wgpu::wgpu_31::buffer_layout};
/// const COLORS: wgpu::VertexBufferLayout =
///     buffer_layout!(Layout::single(Format::Unorm8x4).at_location(2));
///
/// assert_eq!(COLORS.array_stride, 4);
/// assert_eq!(COLORS.attributes, wgpu::vertex_attr_array![2 => Unorm8x4]);
/// ```
///
/// ```compile_fail,E0080
/// # use {vertex_pull_runtime::{Format, Layout}, vertex_pull_wgpu::wgpu_31::buffer_layout};
/// const NORMALS: wgpu::VertexBufferLayout = buffer_layout!(Layout::single(Format::Oct16));
/// ```
///
/// ```compile_fail,E0080
/// # use vertex_pull_runtime::{VertexLayout, packed::Frame32};
/// # use vertex_pull_wgpu::wgpu_31::buffer_layout;
/// const BIT_FIELDS: wgpu::VertexBufferLayout = buffer_layout!(Frame32::LAYOUT);
/// ```
#[macro_export]
macro_rules! __wgpu_31_buffer_layout {
    ($layout:expr $(,)?) => {
        $crate::__buffer_layout!(wgpu_31, $layout)
    };
}

// The macro is not hidden at the root, or rustdoc would hide it here too in `vertex-pull`.
#[doc(inline)]
pub use crate::__wgpu_31_buffer_layout as buffer_layout;

mod dependency {
    pub use ::wgpu;
}

mod version {
    mod since_30;
    mod since_31;

    pub(super) use since_30::*;
    pub(super) use since_31::*;
}
