//! The textures that a scene's shader asks about.

use std::ops::Range;

use gpu_tests::Gpu;
use wgpu::{TextureDimension, TextureFormat, TextureViewDimension};

use crate::rig::{self, Bound};

/// The levels of every texture that can have more than one.
const LEVELS: u32 = 7;

/// A view for a variable of the WGSL type `ty`. A scene's view `n` is `image_n`, at binding `n`
/// of group 1.
#[derive(Clone, Debug)]
pub(crate) struct View {
    ty: &'static str,
    levels: Range<u32>,
}

impl View {
    pub(crate) fn new(ty: &'static str, levels: Range<u32>) -> Self {
        Self { ty, levels }
    }

    pub(super) fn declaration(&self, index: usize) -> String {
        format!(
            "@group(1) @binding({index}) var image_{index}: {};\n",
            self.ty
        )
    }

    pub(super) fn levels(&self) -> u32 {
        self.levels.end - self.levels.start
    }

    pub(super) fn samples(&self) -> u32 {
        if self.ty.contains("multisampled") {
            4
        } else {
            1
        }
    }

    pub(super) fn create(&self, gpu: &Gpu) -> Bound {
        let has = |word| self.ty.contains(word);
        let format = match () {
            () if has("depth") => TextureFormat::Depth32Float,
            () if has("u32") => TextureFormat::Rgba8Uint,
            () if has("i32") => TextureFormat::Rgba8Sint,
            () => TextureFormat::Rgba8Unorm,
        };
        let (dimension, size) = match () {
            () if has("1d") => (TextureViewDimension::D1, [64, 1, 1]),
            () if has("3d") => (TextureViewDimension::D3, [64, 4, 4]),
            () if has("cube_array") => (TextureViewDimension::CubeArray, [64, 64, 12]),
            () if has("cube") => (TextureViewDimension::Cube, [64, 64, 6]),
            () if has("array") => (TextureViewDimension::D2Array, [64, 4, 2]),
            () => (TextureViewDimension::D2, [64, 4, 1]),
        };
        let mut descriptor = rig::texture(format, size);
        descriptor.dimension = dimension.compatible_texture_dimension();
        descriptor.texture_binding_view_dimension = Some(dimension);
        descriptor.sample_count = self.samples();
        if descriptor.sample_count > 1 {
            descriptor.usage |= wgpu::TextureUsages::RENDER_ATTACHMENT;
        } else if descriptor.dimension != TextureDimension::D1 {
            descriptor.mip_level_count = LEVELS;
        }
        let texture = gpu.device.create_texture(&descriptor);
        Bound::View(texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(dimension),
            base_mip_level: self.levels.start,
            mip_level_count: Some(self.levels()),
            ..Default::default()
        }))
    }
}
