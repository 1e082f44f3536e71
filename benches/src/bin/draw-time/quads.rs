//! Many quads, as instances and as one merged instance.

use std::array;

use anyhow::Result;
use benches::{Samples, Table, interleave};
use bytemuck::{Pod, Zeroable, cast_slice};
use vertex_pull::packed::Unorm8x4;
use vertex_pull::wgpu_31::Indices;
use vertex_pull::{Fetch, Options, StepMode, VertexLayout};
use wgpu::PrimitiveTopology::TriangleStrip;
use wgpu::{BufferUsages, IndexFormat, RenderPass};

use crate::comparison::{Comparison, EXACT};
use crate::gpu::{Gpu, SIZE, clip};
use crate::noise::Noise;
use crate::shaders;

const QUADS: u32 = 250_000;
const PATTERN: [u32; 6] = [0, 1, 2, 1, 3, 2];

/// The width and the height of the square that the quads fill, in pixels. It keeps off the edges of
/// the target, so that nothing is clipped.
const SIDE: u16 = SIZE - 4;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
#[vertex(step = instance)]
struct Quad {
    corner: [f32; 2],
    size: [f32; 2],
    color: Unorm8x4,
}

type Contender<'a> = (&'a str, &'a dyn Fn(&mut RenderPass<'_>) -> Result<()>);

pub fn run(gpu: &Gpu, rounds: usize) -> Result<()> {
    let table = Table::new(
        &format!("{QUADS} quads, in {rounds} rounds:"),
        &[
            "quads that cover a pixel",
            "instanced strips, ms",
            "instanced lists, ms",
            "four copies, ms",
            "merged, ms",
            "merged over the faster instanced",
            "merged over four copies",
        ],
    );
    // Quads that face away are fetched and shaded, but cost no time in the rasteriser.
    for (title, one_in) in [("all", 1), ("one in 100", 100)] {
        let times = measure(gpu, one_in, rounds)?;
        let [strips, lists, copies, merged] = &times[..] else {
            unreachable!("there are four contenders")
        };
        let instanced = if strips.median() < lists.median() {
            strips
        } else {
            lists
        };
        let [a, b, c, d] = array::from_fn(|at| format!("{:.1}", times[at].median()));
        table.row(&[
            &title,
            &a,
            &b,
            &c,
            &d,
            &format!("{:.3}", merged.over(instanced)),
            &merged.over(copies),
        ]);
    }
    Ok(())
}

fn measure(gpu: &Gpu, one_in: u32, rounds: usize) -> Result<Vec<Samples>> {
    let source = shaders::shading("quads");
    let quads: Vec<_> = (0..QUADS).map(|number| quad(number, one_in)).collect();
    let buffer = gpu.buffer(
        cast_slice(&quads),
        BufferUsages::VERTEX | BufferUsages::STORAGE,
    );

    let native = Options::new().fetch(Fetch::Native);
    let program = gpu.program(&source, &[Quad::LAYOUT], &native)?;
    let lists = gpu.own_pipeline(&program);
    let strips = gpu.pipeline(None, program.vertex_state(), TriangleStrip);
    let pattern = gpu.buffer(cast_slice(&PATTERN), BufferUsages::INDEX);

    // Without instances, native fetch needs the quad's data at each of its vertices.
    let layout = Quad::LAYOUT.with_step(StepMode::Vertex);
    let uninstanced = gpu.own_pipeline(&gpu.program(&source, &[layout], &native)?);
    let copies: Vec<_> = quads.iter().map(|&quad| [quad; 4]).collect();
    let copies = gpu.buffer(cast_slice(&copies), BufferUsages::VERTEX);
    let indices: Vec<_> = (0..QUADS)
        .map(|quad| PATTERN.map(|corner| 4 * quad + corner))
        .collect();
    let indices = gpu.buffer(cast_slice(&indices), BufferUsages::INDEX);

    let program = gpu.program(&source, &[Quad::LAYOUT], &Options::new().merge_instances(4))?;
    let merged = gpu.checked_pipeline(&program)?;
    let bindings = program.bind([buffer.slice(..)])?;
    let corners = Indices::new(&program, &gpu.queue, &PATTERN)?;

    let contenders: [Contender<'_>; 4] = [
        ("instanced strips", &|pass| {
            pass.set_pipeline(&strips);
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(0..4, 0..QUADS);
            Ok(())
        }),
        ("instanced lists", &|pass| {
            pass.set_pipeline(&lists);
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.set_index_buffer(pattern.slice(..), IndexFormat::Uint32);
            pass.draw_indexed(0..6, 0, 0..QUADS);
            Ok(())
        }),
        ("four copies", &|pass| {
            pass.set_pipeline(&uninstanced);
            pass.set_vertex_buffer(0, copies.slice(..));
            pass.set_index_buffer(indices.slice(..), IndexFormat::Uint32);
            pass.draw_indexed(0..6 * QUADS, 0, 0..1);
            Ok(())
        }),
        ("merged", &|pass| {
            let mut recorder = merged.begin(pass, ());
            Ok(recorder.draw_indexed(&bindings, &corners, .., 0, ..)?)
        }),
    ];
    let covered = (QUADS / one_in).min(u32::from(SIDE).pow(2));
    let mut comparison = Comparison::new(covered as usize, EXACT);
    for (name, draw) in contenders {
        comparison.check(gpu, name, draw)?;
    }
    let results = interleave(&contenders, rounds, |(_, draw)| gpu.run(gpu.record(draw)?))?;
    Ok(results.into_iter().map(Samples::from_iter).collect())
}

/// Each quad that faces the viewer covers the next pixel of the square, row by row and over again.
fn quad(number: u32, one_in: u32) -> Quad {
    let side = u32::from(SIDE);
    let pixel = number / one_in;
    #[expect(clippy::cast_precision_loss, reason = "the square is small")]
    let corner = [pixel % side, pixel / side % side].map(|place| clip(place as f32 + 2.2) - 1.0);
    let width = if number.is_multiple_of(one_in) {
        1.0
    } else {
        -1.0
    };
    let mut noise = Noise::new(number);
    Quad {
        corner,
        size: [width, 1.0].map(clip),
        color: [noise.unit(), noise.unit(), noise.unit(), 1.0].into(),
    }
}
