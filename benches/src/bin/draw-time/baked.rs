//! Closed meshes: their bytes in a pool, and the CPU's time to load them from baked bytes.

use std::f32::consts::TAU;

use anyhow::{Result, ensure};
use benches::Table;
use vertex_pull::wgpu_31::{Pool, Program};
use vertex_pull::{Layout, MeshData, Options, Packed, VertexLayout as _};
use wgpu::{BufferUsages, IndexFormat};

use crate::duels::{Duels, cost};
use crate::gpu::Gpu;
use crate::scene::meshes::Rock;
use crate::shaders;

/// The rings of a torus of [`AROUND`] vertices each, and how many such meshes are loaded.
const LOADS: [(u16, u32); 4] = [(20, 200), (20, 2000), (200, 200), (2000, 20)];
const AROUND: u16 = 30;

pub fn run(gpu: &Gpu, rounds: usize) -> Result<()> {
    let layout = Layout::pool(&[Packed::<Rock>::LAYOUT]);
    let program = gpu.program(&shaders::plain("scene"), &[layout], &Options::new())?;

    let head = ["vertices", "16-bit indices", "32-bit indices"];
    let table = Table::new("A torus in a pool, in bytes for each triangle:", &head);
    for rings in [20, 200, 2000] {
        let data = torus(rings)?;
        let bytes = |format| -> Result<_> {
            let mut pool = Pool::builder(&program).index_format(format).build()?;
            pool.insert_data(&gpu.queue, &data)?;
            let bytes = f64::from(u32::try_from(pool.used_bytes())?);
            Ok(format!("{:.2}", bytes / f64::from(data.index_count() / 3)))
        };
        let narrow = bytes(IndexFormat::Uint16)?;
        table.row(&[&data.vertex_count(), &narrow, &bytes(IndexFormat::Uint32)?]);
    }

    let duels = Duels::new("`from_bytes` and `insert_data`", rounds);
    for (rings, meshes) in LOADS {
        load(gpu, &program, &duels, &torus(rings)?, meshes)?;
    }
    Ok(())
}

/// By hand, a file is one `write_buffer`. Both sides have made room before, and the submit does not
/// count.
fn load(gpu: &Gpu, program: &Program, duels: &Duels, data: &MeshData, meshes: u32) -> Result<()> {
    let file = data.to_bytes();
    ensure!(
        MeshData::from_bytes(&file)? == *data,
        "the mesh has changed"
    );
    let words = &file[..file.len() / 4 * 4];
    let total = |each: u32| u64::from(meshes) * u64::from(each);
    let ours = || {
        let builder = Pool::builder(program).index_format(IndexFormat::Uint16);
        let mut pool = builder.build()?;
        let bytes = total(data.vertex_count() * data.layout().stride());
        pool.reserve(&gpu.queue, meshes, bytes, total(data.index_count()))?;
        gpu.finish([])?;
        let ((), cost) = cost(|| {
            for _ in 0..meshes {
                pool.insert_data(&gpu.queue, &MeshData::from_bytes(&file)?)?;
            }
            let _sent = pool.slice();
            Ok(())
        })?;
        gpu.finish([]).map(|()| cost)
    };
    let by_hand = || {
        let size = words.len() as u64;
        let buffer = gpu.empty_buffer(size * total(1), BufferUsages::VERTEX);
        let ((), cost) = cost(|| {
            for mesh in 0..total(1) {
                gpu.queue.write_buffer(&buffer, mesh * size, words);
            }
            Ok(())
        })?;
        gpu.finish([]).map(|()| cost)
    };
    let title = format!("of {meshes} meshes of {} vertices", data.vertex_count());
    duels.run(&title, meshes, &ours, &by_hand)
}

/// Two triangles for each vertex. The texture is mirrored, so there is no seam.
fn torus(rings: u16) -> Result<MeshData> {
    let places = || (0..rings).flat_map(|ring| (0..AROUND).map(move |step| (ring, step)));
    let vertices = places().map(|(ring, step)| {
        let turns = [(ring, rings), (step, AROUND)].map(|(a, b)| f32::from(a) / f32::from(b));
        let [(sin_a, cos_a), (sin_b, cos_b)] = turns.map(|turn| (TAU * turn).sin_cos());
        Rock {
            position: [(3.0 + cos_b) * cos_a, (3.0 + cos_b) * sin_a, sin_b],
            normal: [cos_b * cos_a, cos_b * sin_a, sin_b],
            tangent: [-sin_a, cos_a, 0.0, 1.0],
            uv: turns.map(|turn| (2.0 * turn - 1.0).abs()),
        }
    });
    let indices = places().flat_map(|(ring, step)| {
        [[0, 0], [1, 0], [0, 1], [0, 1], [1, 0], [1, 1]]
            .map(|[a, b]| u32::from((ring + a) % rings * AROUND + (step + b) % AROUND))
    });
    let vertices: Vec<_> = vertices.collect();
    Ok(MeshData::pack(&vertices, &indices.collect::<Vec<_>>())?)
}
