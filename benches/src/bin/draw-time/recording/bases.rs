//! Draws that each have a base vertex, on a device that has none. Each needs a row of parameters.

use std::cell::{Cell, RefCell};

use anyhow::{Context as _, Result};
use benches::Table;
use bytemuck::cast_slice;
use vertex_pull::Options;
use vertex_pull::wgpu_31::{Bindings, Indices, Pipeline, Program, Vertices};
use wgpu::{BufferUsages, DownlevelFlags, IndexFormat, RenderPass};

use super::{DRAWS, LAYOUT, Race, buffer, triangles};
use crate::comparison::{Comparison, EXACT};
use crate::gpu::Gpu;
use crate::shaders;

/// After this many frames the bases repeat. An index stays below 2²⁴.
const FRAMES: u32 = 500;

/// The bytes from one row to the next, under WebGPU's default limits.
const ROW: u32 = 256;

/// Every frame draws the same picture. Its indices are higher than the last frame's by all the
/// vertices, and its bases are lower by as much.
struct Frames {
    program: Program,
    pipeline: Pipeline,
    vertices: Vertices<[f32; 3]>,
    bindings: Bindings,
    indices: Vec<Indices>,
}

impl Frames {
    fn new(gpu: &Gpu) -> Result<Self> {
        let options = Options::new().first_index(true).params(0, 1);
        let compiled = vertex_pull::compile(&shaders::plain("position"), &[LAYOUT], &options)?;
        let program = Program::builder(&gpu.device, &compiled.shader())
            .downlevel(DownlevelFlags::all() - DownlevelFlags::BASE_VERTEX)
            .build()?;
        let vertices = triangles(gpu, &program, 0..DRAWS)?;
        let indices = (0..FRAMES).map(|frame| Indices::new(&program, &gpu.queue, &corners(frame)));
        Ok(Self {
            pipeline: gpu.checked_pipeline(&program)?,
            bindings: program.bind([vertices.slice(..)])?,
            indices: indices.collect::<Result<_, _>>()?,
            vertices,
            program,
        })
    }

    fn draw(&self, pass: &mut RenderPass<'_>, frame: u32) -> Result<()> {
        let indices = &self.indices[frame as usize];
        let mut recorder = self.pipeline.begin(pass, ());
        for base in bases(frame) {
            recorder.draw_indexed(&self.bindings, indices, .., base, ..)?;
        }
        Ok(())
    }
}

fn corners(frame: u32) -> [u32; 3] {
    [0, 1, 2].map(|corner| 3 * DRAWS * frame + corner)
}

fn bases(frame: u32) -> impl Iterator<Item = i32> {
    (0..DRAWS).map(move |draw| (3 * draw).wrapping_sub(corners(frame)[0]).cast_signed())
}

/// By hand, one uniform buffer holds the rows, and is written over when they change.
pub(super) fn rows(race: &Race<'_>) -> Result<()> {
    let gpu = race.gpu;
    let frames = Frames::new(gpu)?;
    let pipeline = gpu.unchecked_pipeline(&frames.program);
    let rows = RefCell::new(vec![[0; ROW as usize / 4]; DRAWS as usize]);
    let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
    let uniform = gpu.buffer(cast_slice(&rows.borrow()), usage);
    let row = wgpu::BindingResource::Buffer(wgpu::BufferBinding {
        buffer: &uniform,
        offset: 0,
        size: wgpu::BufferSize::new(16),
    });
    let entries = [(0, buffer(&frames.vertices).as_entire_binding()), (1, row)];
    let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &entries.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }),
    });
    let indices: Vec<_> = (0..FRAMES).map(corners).collect();
    let indices = gpu.buffer(cast_slice(&indices), BufferUsages::INDEX);

    let write = |frame| {
        let mut rows = rows.borrow_mut();
        for (row, base) in rows.iter_mut().zip(bases(frame)) {
            row[0] = base;
        }
        gpu.queue.write_buffer(&uniform, 0, cast_slice(&rows));
    };
    let raw = |pass: &mut RenderPass<'_>, frame: u32| {
        pass.set_pipeline(&pipeline);
        pass.set_index_buffer(indices.slice(..), IndexFormat::Uint32);
        for draw in 0..DRAWS {
            pass.set_bind_group(0, &group, &[draw * ROW]);
            pass.draw_indexed(3 * frame..3 * frame + 3, 0, 0..1);
        }
        Ok(())
    };
    write(0);
    race.run(
        "draw with a row, as in the last frame",
        DRAWS,
        &|pass| frames.draw(pass, 0),
        &|pass| raw(pass, 0),
    )?;

    let [our_frame, raw_frame] = [Cell::new(0), Cell::new(0)];
    let next = |frame: &Cell<u32>| {
        frame.update(|frame| (frame + 1) % FRAMES);
        frame.get()
    };
    race.run(
        "draw with a new row",
        DRAWS,
        &|pass| frames.draw(pass, next(&our_frame)),
        &|pass| {
            let frame = next(&raw_frame);
            write(frame);
            raw(pass, frame)
        },
    )
}

/// Prints the program's size while it draws frames whose bases are all new.
pub fn memory(gpu: &Gpu, count: usize) -> Result<()> {
    let frames = Frames::new(gpu)?;
    let caption = format!("Memory, with {DRAWS} new bases in each frame:");
    let table = Table::new(&caption, &["frames", "most resident MB"]);
    let mut comparison = Comparison::new(DRAWS as usize, EXACT);
    let stretch = count.div_ceil(6);
    let mut most = 0;
    for (done, frame) in (1..=count).zip((0..FRAMES).cycle()) {
        comparison.check(gpu, "a frame", |pass| frames.draw(pass, frame))?;
        let now = memory_stats::memory_stats().context("the system does not tell its memory")?;
        most = most.max(now.physical_mem / 1_000_000);
        if done % stretch == 0 {
            table.row(&[&format!("{} to {done}", done - stretch + 1), &most]);
            most = 0;
        }
    }
    Ok(())
}
