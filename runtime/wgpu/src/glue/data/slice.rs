//! A range of the bytes in a buffer or a texture.

use alloc::sync::Arc;

use super::super::{version, wgpu};
use super::bound_pool::BoundPool;
use crate::draws::plan::TEXEL_SIZE;

/// The bytes for one slot: a `wgpu::BufferSlice`, a [slice](super::super::Upload::slice) of an upload,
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

/// The buffer or texture that holds the bytes, owned or borrowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Memory<B = wgpu::Buffer, T = wgpu::TextureView> {
    Buffer(B),
    Texture(T),
}

impl Memory {
    pub(crate) fn as_ref(&self) -> Memory<&wgpu::Buffer, &wgpu::TextureView> {
        match self {
            Self::Buffer(buffer) => Memory::Buffer(buffer),
            Self::Texture(view) => Memory::Texture(view),
        }
    }
}

impl Memory<&wgpu::Buffer, &wgpu::TextureView> {
    pub(crate) fn cloned(self) -> Memory {
        match self {
            Self::Buffer(buffer) => Memory::Buffer(buffer.clone()),
            Self::Texture(view) => Memory::Texture(view.clone()),
        }
    }

    pub(crate) fn size(self) -> u64 {
        match self {
            Self::Buffer(buffer) => buffer.size(),
            Self::Texture(view) => {
                let texture = view.texture();
                u64::from(texture.width()) * u64::from(texture.height()) * u64::from(TEXEL_SIZE)
            }
        }
    }
}
