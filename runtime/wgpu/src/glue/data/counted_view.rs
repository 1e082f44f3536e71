//! A texture view that remembers how many levels and samples it has.

use core::ops::Deref;

use super::super::wgpu;

/// A `wgpu::TextureView` with the counts that `textureNumLevels` and `textureNumSamples` give.
///
/// The option `texture_builtins` needs these counts, and wgpu cannot tell them from a view.
///
/// ```
/// # use vertex_pull_wgpu::wgpu_31::CountedView;
/// # fn make(sky: &wgpu::Texture) {
/// let blurred = wgpu::TextureViewDescriptor { base_mip_level: 2, ..Default::default() };
/// let view = CountedView::new(sky, &blurred);
/// assert_eq!(view.levels(), sky.mip_level_count() - 2);
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct CountedView {
    view: wgpu::TextureView,
    levels: u32,
}

impl CountedView {
    /// Creates the view, as `texture.create_view(descriptor)` does.
    #[must_use]
    pub fn new(texture: &wgpu::Texture, descriptor: &wgpu::TextureViewDescriptor<'_>) -> Self {
        let all = texture.mip_level_count();
        let rest = all.saturating_sub(descriptor.base_mip_level);
        Self {
            view: texture.create_view(descriptor),
            levels: descriptor.mip_level_count.unwrap_or(rest),
        }
    }

    /// The number of mip levels in the view.
    #[must_use]
    pub fn levels(&self) -> u32 {
        self.levels
    }

    /// The number of samples in each texel.
    #[must_use]
    pub fn samples(&self) -> u32 {
        self.view.texture().sample_count()
    }
}

impl Deref for CountedView {
    type Target = wgpu::TextureView;

    fn deref(&self) -> &wgpu::TextureView {
        &self.view
    }
}
