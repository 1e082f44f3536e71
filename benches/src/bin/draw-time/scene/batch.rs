//! Meshes on the device, and the commands that draw them.

use anyhow::Result;
use benches::{Samples, interleave};
use wgpu::RenderPass;

use crate::comparison::Comparison;
use crate::duels::cost;
use crate::gpu::Gpu;

/// Records the draws of some meshes. It owns their buffers.
pub type Draw = Box<dyn Fn(&mut RenderPass<'_>) -> Result<()>>;

pub struct Batch {
    pub draw: Draw,
    /// The size of their buffers.
    pub bytes: u64,
}

impl Batch {
    pub fn new(bytes: u64, draw: impl Fn(&mut RenderPass<'_>) -> Result<()> + 'static) -> Self {
        Self {
            draw: Box::new(draw),
            bytes,
        }
    }

    /// Draws one batch after the other.
    pub fn join(batches: Vec<Self>) -> Self {
        Self::new(batches.iter().map(|batch| batch.bytes).sum(), move |pass| {
            batches.iter().try_for_each(|batch| (batch.draw)(pass))
        })
    }
}

/// What one contender took, in milliseconds.
pub struct Times {
    pub name: &'static str,
    pub recording: Samples,
    pub device: Samples,
    pub bytes: u64,
}

/// Checks each contender's picture, and then times them.
pub fn race(
    gpu: &Gpu,
    contenders: &[(&'static str, Batch)],
    mut comparison: Comparison,
    rounds: usize,
) -> Result<Vec<Times>> {
    for (name, batch) in contenders {
        comparison.check(gpu, name, &batch.draw)?;
    }
    let results = interleave(contenders, rounds, |(_, batch)| {
        let (commands, recording) = cost(|| gpu.record(&batch.draw))?;
        Ok([recording.milliseconds, gpu.run(commands)?])
    })?;
    let times = contenders.iter().zip(results);
    let times = times.map(|((name, batch), times)| Times {
        name,
        recording: times.iter().map(|time| time[0]).collect(),
        device: times.iter().map(|time| time[1]).collect(),
        bytes: batch.bytes,
    });
    Ok(times.collect())
}

impl Times {
    /// As in `7.16 + 23.2, 14 MB`: recording, the device's time, and the buffers.
    pub fn cell(&self) -> String {
        #[expect(clippy::cast_precision_loss, reason = "it is rounded anyway")]
        let megabytes = self.bytes as f64 / 1e6;
        let [recording, device] = [&self.recording, &self.device].map(Samples::median);
        format!("{recording:.2} + {device:.1}, {megabytes:.0} MB")
    }
}
