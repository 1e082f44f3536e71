//! The CPU's time to record draws that each set another mesh.

use anyhow::Result;
use benches::{Samples, Table, interleave, timed};
use vertex_pull::wgpu_31::{Bindings, Value};
use vertex_pull::{Fetch, Options, VertexLayout as _};
use wgpu::{BufferUsages, RenderPass};

use crate::gpu::Gpu;
use crate::mesh::meshes::Floats;
use crate::shaders;

const DRAWS: usize = 10_000;
const MESHES: usize = 100;
/// The size of one mesh, a triangle.
const BYTES: u64 = 3 * size_of::<Floats>() as u64;

/// A name, a pipeline, and what records the draw of each number.
type Contender<'a> = (
    &'a str,
    &'a wgpu::RenderPipeline,
    &'a dyn Fn(&mut RenderPass<'_>, usize),
);

/// A pipeline, with bindings for each buffer.
struct Scene {
    pipeline: wgpu::RenderPipeline,
    meshes: Vec<Bindings>,
}

pub fn run(gpu: &Gpu, rounds: usize) -> Result<()> {
    let usage = BufferUsages::VERTEX | BufferUsages::STORAGE;
    let zeros = vec![0; MESHES * 3 * size_of::<Floats>()];
    let buffers: Vec<_> = (0..MESHES).map(|_| gpu.buffer(&zeros, usage)).collect();
    let native = Scene::new(gpu, &buffers, Fetch::Native, false)?;
    let pulled = Scene::new(gpu, &buffers, Fetch::Storage, false)?;
    let with_rows = Scene::new(gpu, &buffers, Fetch::Storage, true)?;
    let groups: Vec<_> = pulled
        .meshes
        .iter()
        .map(|mesh| mesh.bind_group(0))
        .collect();

    let contenders: [Contender<'_>; 6] = [
        (
            "wgpu's `set_vertex_buffer`",
            &native.pipeline,
            &|pass, n| {
                pass.set_vertex_buffer(0, buffers[n % MESHES].slice(..));
                pass.draw(0..3, 0..1);
            },
        ),
        ("wgpu's `set_bind_group`", &pulled.pipeline, &|pass, n| {
            pass.set_bind_group(0, groups[n % MESHES], &[]);
            pass.draw(0..3, 0..1);
        }),
        ("`set`, native", &native.pipeline, &|pass, n| {
            native.meshes[n % MESHES].set(pass);
            pass.draw(0..3, 0..1);
        }),
        ("`set`, pulled", &pulled.pipeline, &|pass, n| {
            pulled.meshes[n % MESHES].set(pass);
            pass.draw(0..3, 0..1);
        }),
        (
            "a row of parameters, pulled",
            &with_rows.pipeline,
            &|pass, n| {
                let setter = with_rows.meshes[n % MESHES].setter().row(n / MESHES);
                setter.set(pass).expect("the row was written");
                pass.draw(0..3, 0..1);
            },
        ),
        (
            "`set_slices` of one buffer, pulled",
            &pulled.pipeline,
            &|pass, n| {
                let start = (n % MESHES) as u64 * BYTES;
                let slices = [buffers[0].slice(start..start + BYTES)];
                let bases = pulled.meshes[0].set_slices(pass, &slices);
                pass.draw(bases.expect("it is whole elements").vertices(0..3), 0..1);
            },
        ),
    ];
    let results = interleave(&contenders, rounds, |(_, pipeline, draw)| {
        let record = |pass: &mut RenderPass<'_>| {
            pass.set_pipeline(pipeline);
            (0..DRAWS).for_each(|number| draw(pass, number));
        };
        Ok(timed(|| gpu.record(record)).1)
    })?;

    let table = Table::new(
        &format!("Recording {DRAWS} draws, `finish` included, in {rounds} rounds:"),
        &[
            "before each draw",
            "ms",
            "over `set_vertex_buffer`",
            "over `set_bind_group`",
        ],
    );
    let times: Vec<_> = results.into_iter().map(Samples::from_iter).collect();
    for ((name, ..), time) in contenders.iter().zip(&times) {
        table.row(&[
            name,
            &format!("{:.2}", time.median()),
            &time.over(&times[0]),
            &time.over(&times[1]),
        ]);
    }
    Ok(())
}

impl Scene {
    fn new(gpu: &Gpu, buffers: &[wgpu::Buffer], fetch: Fetch, has_offsets: bool) -> Result<Self> {
        let options = &Options::new().fetch(fetch).base_offsets(has_offsets);
        let (program, pipeline) =
            gpu.compile(&shaders::plain("floats"), Floats::LAYOUT, options)?;
        let bind = |buffer: &wgpu::Buffer| {
            let rows = (0..(DRAWS / MESHES) as u64).map(|row| {
                let bytes = row * BYTES;
                has_offsets.then_some(Value::BaseOffset { slot: 0, bytes })
            });
            let bindings = program.bindings().buffers(&[buffer.slice(..)]);
            bindings.rows(rows).build()
        };
        Ok(Self {
            pipeline,
            meshes: buffers.iter().map(bind).collect::<Result<_, _>>()?,
        })
    }
}
