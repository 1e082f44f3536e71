//! Checking that contenders draw the same. That also warms up the driver.

use anyhow::{Context as _, Result, ensure};
use wgpu::RenderPass;

use crate::gpu::Gpu;

/// How far a channel may be from native fetch's, for the same bytes. It is less than one step of
/// any format here.
pub const EXACT: f32 = 4e-6;

/// What every contender must draw: the picture of the first.
pub struct Comparison {
    covered: usize,
    tolerance: f32,
    expected: Option<Vec<[f32; 4]>>,
}

impl Comparison {
    /// For pictures that cover this many pixels.
    pub fn new(covered: usize, tolerance: f32) -> Self {
        Self {
            covered,
            tolerance,
            expected: None,
        }
    }

    pub fn check(
        &mut self,
        gpu: &Gpu,
        name: &str,
        draw: impl FnOnce(&mut RenderPass<'_>) -> Result<()>,
    ) -> Result<()> {
        gpu.run(gpu.record(draw)?)?;
        self.compare(&gpu.image()?)
            .with_context(|| format!("{name} draws a wrong picture"))
    }

    fn compare(&mut self, image: &[[f32; 4]]) -> Result<()> {
        let covered = image.iter().filter(|pixel| pixel[3] > 0.0).count();
        ensure!(
            covered == self.covered,
            "it covers {covered} pixels instead of {}",
            self.covered
        );
        let expected = self.expected.get_or_insert_with(|| image.to_vec());
        for (drawn, expected) in image.iter().zip(&*expected) {
            ensure!(
                drawn
                    .iter()
                    .zip(expected)
                    .all(|(a, b)| (a - b).abs() <= self.tolerance),
                "it draws {drawn:?} where native fetch draws {expected:?}"
            );
        }
        Ok(())
    }
}
