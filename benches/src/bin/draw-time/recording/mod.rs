//! The CPU's time to record checked draws, beside the same calls of wgpu's.

pub mod bases;
mod meshes;

use anyhow::Result;
use vertex_pull::wgpu_31::{Program, Vertices};
use vertex_pull::{Format, Layout};
use wgpu::RenderPass;

use crate::comparison::{Comparison, EXACT};
use crate::duels::{Duels, cost};
use crate::gpu::{Gpu, clip};

const DRAWS: u32 = 10_000;
const LAYOUT: Layout<'static> = Layout::single(Format::Float32x3);

type Draws<'a> = &'a dyn Fn(&mut RenderPass<'_>) -> Result<()>;

pub fn run(gpu: &Gpu, rounds: usize) -> Result<()> {
    let caption = format!("Recording {DRAWS} draws, `finish` included");
    let race = Race {
        gpu,
        duels: Duels::new(&caption, rounds),
    };
    meshes::each_its_own(&race, DRAWS)?;
    meshes::each_its_own(&race, 100)?;
    meshes::slices(&race)?;
    bases::rows(&race)
}

struct Race<'a> {
    gpu: &'a Gpu,
    duels: Duels,
}

impl Race<'_> {
    /// Checks that both draw the same `pixels`, and prints their row.
    fn run(&self, title: &str, pixels: u32, ours: Draws<'_>, raw: Draws<'_>) -> Result<()> {
        let gpu = self.gpu;
        let mut comparison = Comparison::new(pixels as usize, EXACT);
        comparison.check(gpu, "wgpu alone", raw)?;
        comparison.check(gpu, title, ours)?;
        let record = |draws| {
            gpu.finish([])?;
            Ok(cost(|| gpu.record(draws))?.1)
        };
        self.duels
            .run(title, DRAWS, &|| record(ours), &|| record(raw))
    }
}

/// The triangles of these numbers. Each covers a pixel of its own.
fn triangles(
    gpu: &Gpu,
    program: &Program,
    numbers: std::ops::Range<u32>,
) -> Result<Vertices<[f32; 3]>> {
    #[expect(clippy::cast_precision_loss, reason = "there are few")]
    let corners = numbers.flat_map(|number| {
        let [x, y] = [number % 100, number / 100].map(|place| place as f32 + 2.2);
        [[x, y], [x + 1.0, y], [x, y + 1.0]].map(|[x, y]| [clip(x) - 1.0, clip(y) - 1.0, 0.0])
    });
    let corners: Vec<_> = corners.collect();
    Ok(Vertices::for_slot(program, &gpu.queue, 0, &corners)?)
}

fn buffer(vertices: &Vertices<[f32; 3]>) -> &wgpu::Buffer {
    vertices.buffer().expect("no shader here reads a texture")
}
