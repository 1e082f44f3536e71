//! Whether filling a pool to the device's limit takes time in proportion to the meshes.

use anyhow::Result;
use benches::{Samples, Table, interleave};
use bytemuck::Zeroable as _;
use vertex_pull::wgpu_31::{ErrorKind, Pool};
use vertex_pull::{Layout, Options, VertexLayout as _};

use crate::duels::cost;
use crate::gpu::Gpu;
use crate::scene::meshes::Large;
use crate::shaders;

/// The devices' limits on a storage binding: a tenth of WebGPU's default, and the default.
const LIMITS: [u64; 2] = [(128 << 20) / 10 / 4 * 4, 128 << 20];

/// How many meshes are inserted before each submit, as in one busy frame.
const FRAME: u32 = 1000;

pub fn run(_: &Gpu, rounds: usize) -> Result<()> {
    let results = interleave(&LIMITS, rounds, |&limit| fill(limit))?;
    let table = Table::new(
        &format!(
            "Filling a pool with meshes of 768 bytes until it refuses one, in {rounds} rounds:"
        ),
        &[
            "limit, MiB",
            "meshes",
            "ms",
            "µs for each mesh",
            "that, over the first row",
        ],
    );
    let for_each_mesh = |rounds: &[(u32, f64)]| -> Samples {
        let each = rounds
            .iter()
            .map(|&(meshes, ms)| ms * 1e3 / f64::from(meshes));
        each.collect()
    };
    for (limit, rounds) in LIMITS.iter().zip(&results) {
        let total: Samples = rounds.iter().map(|it| it.1).collect();
        let each = for_each_mesh(rounds);
        table.row(&[
            &format!(
                "{:.1}",
                f64::from(u32::try_from(*limit)?) / f64::from(1 << 20)
            ),
            &rounds[0].0,
            &format!("{:.0}", total.median()),
            &format!("{:.2}", each.median()),
            &each.over(&for_each_mesh(&results[0])),
        ]);
    }
    Ok(())
}

/// The meshes that fit, and the milliseconds to insert and upload them.
fn fill(limit: u64) -> Result<(u32, f64)> {
    let gpu = Gpu::open(wgpu::Limits {
        max_storage_buffer_binding_size: limit,
        ..Default::default()
    })?;
    let layout = Layout::pool(&[Large::LAYOUT]);
    let program = gpu.program(&shaders::plain("scene"), &[layout], &Options::new())?;
    let vertices = [Large::zeroed(); 16];
    let indices: Vec<_> = (0..36).map(|index| index % 16).collect();
    let mut pool = Pool::new(&program, 0)?;
    let (meshes, cost) = cost(|| {
        let mut meshes = 0;
        loop {
            let is_full = match pool.insert(&gpu.queue, &vertices, &indices) {
                Ok(_) => false,
                Err(error) if error.kind() == ErrorKind::Full => true,
                Err(error) => return Err(error.into()),
            };
            if is_full || meshes % FRAME == FRAME - 1 {
                let _sent = pool.slice();
                gpu.finish([])?;
            }
            if is_full {
                return Ok(meshes);
            }
            meshes += 1;
        }
    })?;
    Ok((meshes, cost.milliseconds))
}
