//! Programs and bindings for wgpu 31.
//!
//! A [`Program`] turns a [`Shader`](crate::Shader) into a module and layouts. Its [`Bindings`] put
//! the buffers on a pass, in the way that the shader fetches, so the same lines draw under every
//! [`Fetch`](crate::Fetch).
//!
//! ```
//! # use vertex_pull_runtime::{Shader, wgpu_31::{Error, Program}};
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

// `glue` is the same for every version of wgpu. It finds wgpu, and all that differs, in `version`.
mod glue;

pub use glue::*;

/// The `wgpu::VertexBufferLayout<'static>` of a [`Layout`](crate::Layout) constant.
///
/// A layout that fixed-function fetch cannot read, because of a format or a divisor, does not
/// compile.
///
/// ```
/// # use vertex_pull_runtime::{Format, Layout, wgpu_31::buffer_layout};
/// const COLORS: wgpu::VertexBufferLayout =
///     buffer_layout!(Layout::single(Format::Unorm8x4).at_location(2));
///
/// assert_eq!(COLORS.array_stride, 4);
/// assert_eq!(COLORS.attributes, wgpu::vertex_attr_array![2 => Unorm8x4]);
/// ```
#[doc(inline)]
pub use crate::__wgpu_31_buffer_layout as buffer_layout;

#[macro_export]
#[doc(hidden)]
macro_rules! __wgpu_31_buffer_layout {
    ($layout:expr $(,)?) => {
        const {
            $crate::wgpu_31::__private::buffer_layout(
                &$layout,
                &const { $crate::wgpu_31::__private::attributes(&$layout) },
            )
        }
    };
}

mod version {
    pub(super) use ::wgpu;

    use super::glue::Record;
    use crate::Format;

    /// An element of `VertexState::buffers`.
    pub(super) type VertexSlot<'a> = Option<wgpu::VertexBufferLayout<'a>>;

    pub(super) fn vertex_slot(layout: wgpu::VertexBufferLayout<'_>) -> VertexSlot<'_> {
        (!layout.attributes.is_empty()).then_some(layout)
    }

    pub(super) const fn vertex_format(format: Format) -> Option<wgpu::VertexFormat> {
        macro_rules! convert {
            (native { $($variant:ident $_n:literal $_e:ident $_w:tt $_a:ident;)* } pulled $_p:tt) => {
                match format {
                    $(Format::$variant => Some(wgpu::VertexFormat::$variant),)*
                    _ => None,
                }
            };
        }
        crate::format::table::formats!(convert)
    }

    pub(super) fn slice_size(slice: &wgpu::BufferSlice<'_>) -> u64 {
        slice.size()
    }

    /// The most storage buffers in the vertex, fragment and compute stages.
    pub(super) fn max_storage_buffers(limits: &wgpu::Limits) -> [u32; 3] {
        [
            limits.max_storage_buffers_in_vertex_stage,
            limits.max_storage_buffers_in_fragment_stage,
            limits.max_storage_buffers_per_shader_stage,
        ]
    }

    pub(super) fn max_groups_plus_vertex_buffers(limits: &wgpu::Limits) -> u32 {
        limits.max_bind_groups_plus_vertex_buffers
    }

    /// A texture for `fetch = texture`.
    pub(super) fn data_texture(label: &str, size: wgpu::Extent3d) -> wgpu::TextureDescriptor<'_> {
        wgpu::TextureDescriptor {
            label: Some(label),
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba32Uint,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: None,
        }
    }

    // This version's encoders keep what they are given, so `'a` need not be the encoder's `'e`.
    impl<'a, 'e, T: wgpu::util::RenderEncoder<'e> + ?Sized> Record<'a> for T {
        fn record_group(&mut self, index: u32, group: &'a wgpu::BindGroup, offsets: &[u32]) {
            self.set_bind_group(index, Some(group), offsets);
        }

        fn record_vertex_buffer(&mut self, slot: u32, slice: wgpu::BufferSlice<'a>) {
            self.set_vertex_buffer(slot, Some(slice));
        }
    }
}
