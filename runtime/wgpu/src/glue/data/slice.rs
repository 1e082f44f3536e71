//! A range of the bytes in a buffer or a texture.

use alloc::sync::Arc;

use super::super::{version, wgpu};
use super::source::Source;

/// The bytes for one slot: a `wgpu::BufferSlice`, a [slice](super::super::Vertices::slice) of `Vertices`,
/// or a pool.
#[derive(Clone, Copy, Debug)]
pub struct Slice<'a> {
    pub(crate) origin: Origin<&'a wgpu::Buffer, &'a Arc<dyn Source>>,
    pub(crate) start: u64,
    /// `None` for all that a source holds, now and later.
    pub(crate) end: Option<u64>,
}

/// Whose bytes a slice has, owned or borrowed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Origin<B = wgpu::Buffer, S = Arc<dyn Source>> {
    Buffer(B),
    Source(S),
}

impl<'a> Slice<'a> {
    pub(crate) fn of(source: &'a Arc<dyn Source>) -> Self {
        Self {
            origin: Origin::Source(source),
            start: 0,
            end: None,
        }
    }
}

impl<'a> From<wgpu::BufferSlice<'a>> for Slice<'a> {
    fn from(slice: wgpu::BufferSlice<'a>) -> Self {
        Self {
            origin: Origin::Buffer(slice.buffer()),
            start: slice.offset(),
            end: Some(slice.offset() + version::slice_size(&slice)),
        }
    }
}
