//! Whether inserting and removing a mesh cost more in a larger pool.

use anyhow::Result;
use benches::{Samples, Table, interleave};
use bytemuck::Zeroable as _;
use vertex_pull::wgpu_31::{Mesh, Pool, Program};
use vertex_pull::{Layout, Options, VertexLayout as _};

use crate::duels::cost;
use crate::gpu::Gpu;
use crate::noise::Noise;
use crate::scene::meshes::Large;
use crate::shaders;

const SIZES: [u32; 2] = [10_000, 100_000];

/// How many changes are made before each submit, as in one busy frame.
const FRAME: usize = 1000;

const STEPS: [&str; 3] = [
    "filling an empty pool",
    "removing a random half",
    "filling the holes",
];

pub fn run(gpu: &Gpu, rounds: usize) -> Result<()> {
    let layout = Layout::pool(&[Large::LAYOUT]);
    let program = gpu.program(&shaders::plain("scene"), &[layout], &Options::new())?;
    let results = interleave(&SIZES, rounds, |&size| churn(gpu, &program, size))?;
    let table = Table::new(
        &format!(
            "Microseconds for each mesh of 3 to 34 vertices, with its upload, in {rounds} rounds:"
        ),
        &[
            "step",
            "10,000 meshes",
            "100,000 meshes",
            "larger / smaller",
        ],
    );
    for (step, title) in STEPS.iter().enumerate() {
        let [small, large] = [0, 1].map(|size| {
            results[size]
                .iter()
                .map(|times| times[step])
                .collect::<Samples>()
        });
        let [a, b] = [&small, &large].map(|time| format!("{:.2}", time.median()));
        table.row(&[title, &a, &b, &large.over(&small)]);
    }
    Ok(())
}

/// The microseconds for each mesh in each of the [`STEPS`].
fn churn(gpu: &Gpu, program: &Program, size: u32) -> Result<[f64; 3]> {
    let vertices = [Large::zeroed(); 34];
    let indices: Vec<_> = (0..32)
        .flat_map(|first| [first, first + 1, first + 2])
        .collect();
    let mut noise = Noise::new(size);
    let mut insert = |pool: &mut Pool, meshes: &mut Vec<Mesh>| {
        let triangles = usize::from(noise.bits() % 32) + 1;
        meshes.push(pool.insert(
            &gpu.queue,
            &vertices[..triangles + 2],
            &indices[..3 * triangles],
        )?);
        Ok(())
    };
    let mut choices = Noise::new(1);
    let mut remove = |pool: &mut Pool, meshes: &mut Vec<Mesh>| {
        let choice = usize::from(choices.bits()) << 16 | usize::from(choices.bits());
        Ok(pool.remove(&gpu.queue, meshes.swap_remove(choice % meshes.len()))?)
    };

    let mut pool = Pool::new(program, 0)?;
    let mut meshes = Vec::new();
    let mut step = |count: u32, change: &mut dyn FnMut(&mut Pool, &mut Vec<Mesh>) -> Result<()>| {
        let frame = |_| {
            (0..FRAME).try_for_each(|_| change(&mut pool, &mut meshes))?;
            let _sent = pool.slice();
            gpu.finish([])
        };
        let frames = cost(|| (0..count).step_by(FRAME).try_for_each(frame));
        frames.map(|((), cost)| cost.milliseconds * 1e3 / f64::from(count))
    };
    Ok([
        step(size, &mut insert)?,
        step(size / 2, &mut remove)?,
        step(size / 2, &mut insert)?,
    ])
}
