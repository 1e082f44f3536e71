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

/// The body of [`Record::record_draw`]. Before wgpu 31, no trait has these methods for every encoder.
macro_rules! record_draw {
    ($encoder:ident, $indices:ident, $call:ident) => {{
        if let Some((slice, format)) = $indices {
            $encoder.set_index_buffer(slice, format);
        }
        match ($call, $indices.is_some()) {
            (DrawCall::Direct { counted, instances }, false) => $encoder.draw(counted, instances),
            (DrawCall::Direct { counted, instances }, true) => {
                $encoder.draw_indexed(counted, 0, instances);
            }
            (DrawCall::Indirect { buffer, offset }, false) => {
                $encoder.draw_indirect(buffer, offset)
            }
            (DrawCall::Indirect { buffer, offset }, true) => {
                $encoder.draw_indexed_indirect(buffer, offset);
            }
        }
    }};
}
pub(crate) use record_draw;
