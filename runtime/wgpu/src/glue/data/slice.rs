//! A range of the bytes in a buffer or a texture.

use alloc::sync::Arc;

use super::super::{version, wgpu};
use super::bound_pool::BoundPool;
use super::memory::Memory;

/// The bytes for one slot: a `wgpu::BufferSlice`, a [slice](super::super::Vertices::slice) of `Vertices`,
/// or a pool.
///
/// Every call that takes a `Slice` also takes a `wgpu::BufferSlice`.
#[derive(Clone, Copy, Debug)]
pub struct Slice<'a> {
    pub(crate) memory: Memory<&'a wgpu::Buffer, &'a wgpu::TextureView>,
    pub(crate) start: u64,
    pub(crate) end: u64,
    /// The pool that the bytes belong to.
    pub(crate) pool: Option<&'a Arc<dyn BoundPool>>,
}

impl<'a> From<wgpu::BufferSlice<'a>> for Slice<'a> {
    fn from(slice: wgpu::BufferSlice<'a>) -> Self {
        Self {
            memory: Memory::Buffer(slice.buffer()),
            start: slice.offset(),
            end: slice.offset() + version::slice_size(&slice),
            pool: None,
        }
    }
}
