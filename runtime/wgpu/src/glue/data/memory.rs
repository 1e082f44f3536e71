//! A buffer or a texture, as a place for bytes.

use super::super::programs::draw_plan::TEXEL_SIZE;
use super::super::wgpu;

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
