//! Programs and bindings for wgpu 31.
//!
//! A [`Program`] turns a [`Shader`](vertex_pull_runtime::Shader) into a module and layouts. Its [`Bindings`] put
//! the buffers on a pass, in the way that the shader fetches, so the same lines draw under every
//! [`Fetch`](vertex_pull_runtime::Fetch).
//!
//! ```
//! # use {vertex_pull_runtime::Shader, vertex_pull_wgpu::wgpu_31::{Error, Program}};
//! # fn draw(
//! #     device: &wgpu::Device,
//! #     shader: &Shader,
//! #     vertices: &wgpu::Buffer,
//! #     pass: &mut wgpu::RenderPass,
//! # ) -> Result<(), Error> {
//! let program = Program::new(device, shader)?;
//! let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
//!     label: None,
//!     layout: Some(program.pipeline_layout()),
//!     vertex: program.vertex_state(),
//!     fragment: Some(program.fragment_state(&[Some(wgpu::TextureFormat::Rgba8Unorm.into())])),
//!     primitive: wgpu::PrimitiveState::default(),
//!     depth_stencil: None,
//!     multisample: wgpu::MultisampleState::default(),
//!     multiview_mask: None,
//!     cache: None,
//! });
//! let mesh = program.bind(&[vertices.slice(..)])?;
//!
//! pass.set_pipeline(&pipeline);
//! mesh.set(pass);
//! pass.draw(0..3, 0..1);
//! # Ok(())
//! # }
//! ```

// `glue` is the same for every version of wgpu. What differs is in `version`.
mod glue;

pub use glue::*;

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
