//! What bindings can be set on.

use super::wgpu;

/// A render pass or a render bundle's encoder: any `wgpu::util::RenderEncoder`.
///
/// Before wgpu 31, code that is generic over that trait passes `encoder as &mut dyn RenderEncoder`.
pub trait Encoder<'a>: Record<'a> {}

impl<'a, T: Record<'a> + ?Sized> Encoder<'a> for T {}

/// Seals [`Encoder`]. How long the references must live, `'a`, depends on the version of wgpu.
pub trait Record<'a> {
    fn record_group(&mut self, index: u32, group: &'a wgpu::BindGroup, offsets: &[u32]);
    fn record_vertex_buffer(&mut self, slot: u32, slice: wgpu::BufferSlice<'a>);
}
