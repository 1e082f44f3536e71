//! Meshes on the device, and the commands that draw them.

use wgpu::RenderPass;

/// Records the draws of some meshes. It owns their buffers.
pub type Draw = Box<dyn Fn(&mut RenderPass<'_>)>;

pub struct Batch {
    pub draw: Draw,
    /// The size of their buffers.
    pub bytes: u64,
}

impl Batch {
    pub fn new(bytes: u64, draw: impl Fn(&mut RenderPass<'_>) + 'static) -> Self {
        Self {
            draw: Box::new(draw),
            bytes,
        }
    }

    /// Draws one batch after the other.
    pub fn join(batches: impl IntoIterator<Item = Self>) -> Self {
        let batches = Vec::from_iter(batches);
        Self::new(batches.iter().map(|batch| batch.bytes).sum(), move |pass| {
            for batch in &batches {
                (batch.draw)(pass);
            }
        })
    }
}
