//! A range of the bytes in a buffer or a texture.

use super::{version, wgpu};

/// The bytes for one slot: a `wgpu::BufferSlice`, or a [slice](super::Upload::slice) of an upload.
///
/// Whatever takes these takes `wgpu::BufferSlice`s as they are.
#[derive(Clone, Copy, Debug)]
pub struct Slice<'a> {
    pub(super) source: Source<&'a wgpu::Buffer, &'a wgpu::TextureView>,
    pub(super) start: u64,
    pub(super) end: u64,
}

impl<'a> From<wgpu::BufferSlice<'a>> for Slice<'a> {
    fn from(slice: wgpu::BufferSlice<'a>) -> Self {
        Self {
            source: Source::Buffer(slice.buffer()),
            start: slice.offset(),
            end: slice.offset() + version::slice_size(&slice),
        }
    }
}

/// The bytes in a texel of `rgba32uint`.
pub(super) const TEXEL_SIZE: u32 = 16;

/// What holds the bytes, owned or borrowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source<B = wgpu::Buffer, T = wgpu::TextureView> {
    Buffer(B),
    Texture(T),
}

impl Source {
    pub(super) fn as_ref(&self) -> Source<&wgpu::Buffer, &wgpu::TextureView> {
        match self {
            Self::Buffer(buffer) => Source::Buffer(buffer),
            Self::Texture(view) => Source::Texture(view),
        }
    }
}

impl Source<&wgpu::Buffer, &wgpu::TextureView> {
    pub(super) fn cloned(self) -> Source {
        match self {
            Self::Buffer(buffer) => Source::Buffer(buffer.clone()),
            Self::Texture(view) => Source::Texture(view.clone()),
        }
    }

    /// How many bytes it holds.
    pub(super) fn size(self) -> u64 {
        match self {
            Self::Buffer(buffer) => buffer.size(),
            Self::Texture(view) => {
                let texture = view.texture();
                u64::from(texture.width()) * u64::from(texture.height()) * u64::from(TEXEL_SIZE)
            }
        }
    }
}
