//! Draws a thick line from nothing but its points: each vertex loads its point and both neighbours.
//!
//! The reference is native fetch, with a copy of all three in every vertex.

#[path = "../offscreen/mod.rs"]
mod offscreen;
#[path = "../studio/mod.rs"]
mod studio;

use std::f32::consts::TAU;
use std::process::ExitCode;

use glam::Vec2;
use offscreen::{Canvas, Picture, Result};
use vertex_pull::packed::Unorm8x4;
use vertex_pull::wgpu_31::Program;
use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
struct Point {
    position: [f32; 2],
    width: f32,
    color: Unorm8x4,
}

/// A vertex of the reference.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
struct Copied {
    before: [f32; 2],
    point: Point,
    after: [f32; 2],
}

const STORAGE: Shader = pull_shader!("lines.wgsl", entry = "vs", load(load_point = Point));
/// For WebGL2, which has no storage buffers.
const TEXTURE: Shader = pull_shader!(
    "lines.wgsl",
    entry = "vs",
    load(load_point = Point),
    fetch = texture
);
const NATIVE: Shader = pull_shader!(
    "lines.wgsl",
    entry = "vs_copied",
    buffers = [Copied],
    fetch = native
);

const SEGMENTS: u16 = 64;

fn main() -> ExitCode {
    offscreen::run(|gpu| {
        let canvas = studio::canvas(gpu);
        let points: Vec<_> = (0..SEGMENTS + 3).map(spiral).collect();
        let program = Program::builder(&gpu.device, &STORAGE)
            .fallback(&TEXTURE)
            .downlevel(gpu.adapter.get_downlevel_capabilities().flags)
            .build()?;
        let picture = draw(&canvas, &program, &points)?;
        picture.save("lines.png")?;

        let copy = |three: &[Point]| Copied {
            before: three[0].position,
            point: three[1],
            after: three[2].position,
        };
        let copies: Vec<_> = points.windows(3).flat_map(|it| [copy(it); 2]).collect();
        let (pulled, native) = (size_of_val(&points[..]), size_of_val(&copies[..]));
        println!("{pulled} bytes of points stand for {native} bytes of vertices");
        let reference = draw(&canvas, &Program::new(&gpu.device, &NATIVE)?, &copies)?;
        // A driver may round a normalised value either way.
        picture.compare(&reference, "native fetch", 1)
    })
}

fn draw(canvas: &Canvas, program: &Program, data: &[impl bytemuck::NoUninit]) -> Result<Picture> {
    let gpu = canvas.gpu;
    let data = program.upload(&gpu.queue, 0, data)?;
    let line = program.bind(&[data.slice(..)])?;
    let quads = (0..SEGMENTS).flat_map(|segment| [0, 1, 2, 2, 1, 3].map(|it| 2 * segment + it));
    let indices = gpu.buffer(&quads.collect::<Vec<_>>(), wgpu::BufferUsages::INDEX);
    canvas.draw(|pass| {
        pass.set_pipeline(&canvas.pipeline(program));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint16);
        line.set(pass);
        pass.draw_indexed(0..u32::from(6 * SEGMENTS), 0, 0..1);
        Ok(())
    })
}

/// A spiral that turns by a little more than a fifth of a circle at each point.
fn spiral(number: u16) -> Point {
    let along = f32::from(number) / f32::from(SEGMENTS);
    let direction = Vec2::from_angle(TAU * 0.204 * f32::from(number));
    Point {
        position: (direction * (0.02 + 0.38 * along + 0.46 * along * along)).into(),
        width: 0.012 + 0.045 * along,
        color: studio::hue(along).extend(1.0).to_array().into(),
    }
}
