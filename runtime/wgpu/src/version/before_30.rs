//! The old side of each change that wgpu 30 made.

use super::super::dependency::wgpu;

/// wgpu takes a layout without attributes, but then numbers the slots after it one too low.
pub(crate) const HAS_EMPTY_SLOTS: bool = false;

pub(crate) type VertexStateBuffer<'a> = wgpu::VertexBufferLayout<'a>;

pub(crate) fn vertex_state_buffer(layout: wgpu::VertexBufferLayout<'_>) -> VertexStateBuffer<'_> {
    layout
}

pub(crate) use vertex_state_buffer as declared_buffer;

pub(crate) fn vertex_buffer(slice: wgpu::BufferSlice<'_>) -> wgpu::BufferSlice<'_> {
    slice
}

pub(crate) fn slice_size(slice: &wgpu::BufferSlice<'_>) -> u64 {
    slice.size().get()
}

#[expect(clippy::unnecessary_wraps, reason = "the wrapping is what changed")]
pub(crate) fn mapped_bytes(buffer: &wgpu::Buffer) -> Option<wgpu::BufferViewMut> {
    Some(buffer.get_mapped_range_mut(..))
}

#[expect(clippy::unnecessary_wraps, reason = "the wrapping is what changed")]
pub(crate) fn bytes_to_read(buffer: &wgpu::Buffer) -> Option<wgpu::BufferView> {
    Some(buffer.get_mapped_range(..))
}

pub(crate) fn max_groups_plus_vertex_buffers(_: &wgpu::Limits) -> u32 {
    u32::MAX
}

pub(crate) fn max_buffers_in_a_stage(_: &wgpu::Limits) -> u32 {
    u32::MAX
}
