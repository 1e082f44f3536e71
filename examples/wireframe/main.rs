//! Draws a wireframe over flat triangles: each vertex loads the other corners of its triangle from
//! its own vertex buffer. A second buffer has one colour for each triangle.
//!
//! This example makes its own wgpu pipeline, as an engine would, and draws without the recorder.
//! wgpu still checks the draw's range.
//!
//! The reference is native fetch, with a copy of both corners and of the colour in every vertex.

#[path = "../studio/mod.rs"]
mod studio;

use std::f32::consts::TAU;
use std::process::ExitCode;

use glam::{Quat, Vec2, Vec3};
use studio::{Canvas, Picture, Result, Surface};
use vertex_pull::wgpu_31::{Program, Vertices};
use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
struct Corner {
    position: [f32; 3],
}

/// Three vertices in a row share one.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
#[vertex(step = vertex, divisor = 3, location = 1)]
struct Triangle {
    color: [f32; 3],
}

/// A vertex of the reference.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
struct Copied {
    position: [f32; 3],
    next: [f32; 3],
    last: [f32; 3],
    color: [f32; 3],
}

const WIREFRAME: Shader = pull_shader!(
    ["../studio/studio.wgsl", "wireframe.wgsl"],
    entry = "vs",
    buffers = [Corner, Triangle],
    load(corner = slot(0)),
    fallback = texture,
);
const NATIVE: Shader = pull_shader!(
    ["../studio/studio.wgsl", "wireframe.wgsl"],
    entry = "vs_copied",
    buffers = [Copied],
    fetch = native,
);

fn main() -> ExitCode {
    studio::run(|gpu| {
        let canvas = Canvas::new(gpu);
        let Surface { points, indices } = Surface::new(36, 12, ring);
        let point = |index: u16| points[usize::from(index)];
        let corners: Vec<_> = indices
            .iter()
            .map(|&it| Corner {
                position: point(it).position.into(),
            })
            .collect();
        let hues = indices.chunks(3).map(|three| point(three[0]).uv.x);
        let triangles: Vec<_> = hues
            .map(|it| Triangle {
                color: studio::hue(it).into(),
            })
            .collect();

        let count = studio::count(&corners);
        let buffers = [
            bytemuck::cast_slice(&corners),
            bytemuck::cast_slice(&triangles),
        ];
        let picture = draw(&canvas, &WIREFRAME, &buffers, count)?;
        picture.save("wireframe.png")?;

        let copies = corners
            .chunks(3)
            .zip(&triangles)
            .flat_map(|(three, triangle)| {
                [0, 1, 2].map(|own| Copied {
                    position: three[own].position,
                    next: three[(own + 1) % 3].position,
                    last: three[(own + 2) % 3].position,
                    color: triangle.color,
                })
            });
        let copies: Vec<_> = copies.collect();
        let pulled = buffers.concat().len();
        println!(
            "{pulled} bytes stand for {} bytes of copies",
            size_of_val(&copies[..])
        );
        let reference = draw(&canvas, &NATIVE, &[bytemuck::cast_slice(&copies)], count)?;
        picture.compare(&reference, "native fetch", 0)
    })
}

fn draw(canvas: &Canvas, shader: &Shader, buffers: &[&[u8]], vertices: u32) -> Result<Picture> {
    let gpu = canvas.gpu;
    let program = Program::new(&gpu.device, shader)?;
    let mut uploads = Vec::new();
    for (slot, &bytes) in (0..).zip(buffers) {
        uploads.push(Vertices::for_slot(&program, &gpu.queue, slot, bytes)?);
    }
    let slices: Vec<_> = uploads.iter().map(|upload| upload.slice(..)).collect();
    let mesh = program.bind(&slices)?;
    let targets = [Some(studio::COLOR.into())];
    let descriptor = wgpu::RenderPipelineDescriptor {
        label: Some("wireframe"),
        layout: Some(program.pipeline_layout()),
        vertex: program.vertex_state(),
        fragment: Some(program.fragment_state(&targets)),
        primitive: wgpu::PrimitiveState::default(),
        depth_stencil: Some(studio::depth_state()),
        multisample: wgpu::MultisampleState {
            count: canvas.samples,
            ..Default::default()
        },
        multiview_mask: None,
        cache: None,
    };
    let pipeline = gpu.device.create_render_pipeline(&descriptor);
    canvas.draw(|pass| {
        pass.set_pipeline(&pipeline);
        mesh.set(pass)?;
        pass.draw(0..vertices, 0..1);
        Ok(())
    })
}

/// A ring that swells three times on its way round.
fn ring(uv: Vec2) -> Vec3 {
    let tube = Vec2::from_angle(TAU * uv.y) * (0.26 + 0.07 * (3.0 * TAU * uv.x).sin());
    let around = Vec2::from_angle(TAU * uv.x) * (0.72 + tube.x);
    Quat::from_rotation_x(-0.8) * around.extend(tube.y)
}
