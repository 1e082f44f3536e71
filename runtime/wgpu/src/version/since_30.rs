//! The new side of each change that wgpu 30 made.

use super::super::dependency::wgpu;

/// Whether a pipeline may have a vertex buffer slot without attributes before one that has some.
pub(crate) const HAS_EMPTY_SLOTS: bool = true;

/// An element of `VertexState::buffers`.
pub(crate) type VertexStateBuffer<'a> = Option<wgpu::VertexBufferLayout<'a>>;

pub(crate) fn vertex_state_buffer(layout: wgpu::VertexBufferLayout<'_>) -> VertexStateBuffer<'_> {
    (!layout.attributes.is_empty()).then_some(layout)
}

/// The same for a layout that counts even without attributes.
#[expect(clippy::unnecessary_wraps, reason = "the wrapping is what changed")]
pub(crate) fn declared_buffer(layout: wgpu::VertexBufferLayout<'_>) -> VertexStateBuffer<'_> {
    Some(layout)
}

/// What `RenderEncoder::set_vertex_buffer` takes.
#[expect(clippy::unnecessary_wraps, reason = "the wrapping is what changed")]
pub(crate) fn vertex_buffer(slice: wgpu::BufferSlice<'_>) -> Option<wgpu::BufferSlice<'_>> {
    Some(slice)
}

pub(crate) fn slice_size(slice: &wgpu::BufferSlice<'_>) -> u64 {
    slice.size()
}

/// The bytes of a buffer that was mapped at its creation, unless the device has been lost since.
pub(crate) fn mapped_bytes(buffer: &wgpu::Buffer) -> Option<wgpu::BufferViewMut> {
    buffer.get_mapped_range_mut(..).ok()
}

/// The same for a buffer that was mapped for reading.
pub(crate) fn bytes_to_read(buffer: &wgpu::Buffer) -> Option<wgpu::BufferView> {
    buffer.get_mapped_range(..).ok()
}

pub(crate) fn max_groups_plus_vertex_buffers(limits: &wgpu::Limits) -> u32 {
    limits.max_bind_groups_plus_vertex_buffers
}

/// Under `InstanceFlags::STRICT_WEBGPU_COMPLIANCE` the limit reads 0, and does not apply.
pub(crate) fn max_buffers_in_a_stage(limits: &wgpu::Limits) -> u32 {
    match limits.max_buffers_and_acceleration_structures_per_shader_stage {
        0 => u32::MAX,
        limit => limit,
    }
}
