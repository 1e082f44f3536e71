//! What bindings can be set on.

use core::ops::Range;

use super::wgpu;

/// A render pass or a render bundle's encoder, which is any `wgpu::util::RenderEncoder`, or else a
/// compute pass.
///
/// rustc infers `Kind`, which only tells these two apart. Without it, `Encoder<'a>` is one that draws.
///
/// Before wgpu 31, code that is generic over `RenderEncoder` passes `encoder as &mut dyn RenderEncoder`.
pub trait Encoder<'a, Kind = Render>: Record<'a, Kind> {}

impl<'a, Kind, T: Record<'a, Kind> + ?Sized> Encoder<'a, Kind> for T {}

#[derive(Debug)]
pub enum Render {}

#[derive(Debug)]
pub enum Compute {}

/// Seals [`Encoder`]. How long the references must live, `'a`, depends on the version of wgpu.
///
/// A compute pass has only bind groups, and leaves the other methods empty.
pub trait Record<'a, Kind = Render> {
    fn record_group(&mut self, index: u32, group: &'a wgpu::BindGroup, offsets: &[u32]);
    fn record_vertex_buffer(&mut self, _slot: u32, _slice: wgpu::BufferSlice<'a>) {}
    /// Records a draw, which is indexed if there are indices.
    fn record_draw(&mut self, _indices: IndexBuffer<'a>, _call: DrawCall<'a>) {}
    /// The indices are `u32`.
    fn record_index_buffer(&mut self, _slice: wgpu::BufferSlice<'a>) {}
}

impl<'a> Record<'a, Compute> for wgpu::ComputePass<'_> {
    fn record_group(&mut self, index: u32, group: &'a wgpu::BindGroup, offsets: &[u32]) {
        self.set_bind_group(index, group, offsets);
    }
}

pub(crate) type IndexBuffer<'a> = Option<(wgpu::BufferSlice<'a>, wgpu::IndexFormat)>;

/// Where a draw's arguments are.
#[derive(Debug)]
pub enum DrawCall<'a> {
    /// `counted` is the vertices, or the indices.
    Direct {
        counted: Range<u32>,
        instances: Range<u32>,
    },
    Indirect {
        buffer: &'a wgpu::Buffer,
        offset: u64,
    },
}

/// The methods of [`Record`] for an encoder that draws. Before wgpu 31, no trait serves every such
/// encoder. `$vertex_buffer` gives what this version's `set_vertex_buffer` takes.
macro_rules! render_methods {
    ($a:lifetime, $vertex_buffer:path) => {
        fn record_group(&mut self, index: u32, group: &$a wgpu::BindGroup, offsets: &[u32]) {
            self.set_bind_group(index, Some(group), offsets);
        }

        fn record_vertex_buffer(&mut self, slot: u32, slice: wgpu::BufferSlice<$a>) {
            self.set_vertex_buffer(slot, $vertex_buffer(slice));
        }

        fn record_draw(&mut self, indices: IndexBuffer<$a>, call: DrawCall<$a>) {
            if let Some((slice, format)) = indices {
                self.set_index_buffer(slice, format);
            }
            match (call, indices.is_some()) {
                (DrawCall::Direct { counted, instances }, false) => self.draw(counted, instances),
                (DrawCall::Direct { counted, instances }, true) => {
                    self.draw_indexed(counted, 0, instances);
                }
                (DrawCall::Indirect { buffer, offset }, false) => {
                    self.draw_indirect(buffer, offset);
                }
                (DrawCall::Indirect { buffer, offset }, true) => {
                    self.draw_indexed_indirect(buffer, offset);
                }
            }
        }

        fn record_index_buffer(&mut self, slice: wgpu::BufferSlice<$a>) {
            self.set_index_buffer(slice, wgpu::IndexFormat::Uint32);
        }
    };
}
pub(crate) use render_methods;
