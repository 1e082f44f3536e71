//! Draws lit, instanced cubes twice, pulled and with fixed-function fetch, compares the two
//! pictures and writes the pulled one to `cube.png`.
//!
//! A device without storage buffers pulls from textures instead. Mesa can play one:
//!
//! ```sh
//! WGPU_BACKEND=gl MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLES_VERSION_OVERRIDE=3.0 cargo run --example cube
//! ```

mod scene;
#[path = "../studio/mod.rs"]
mod studio;

use std::process::ExitCode;

use cube::wgpu_31::{Buffers, Group0};
use scene::Scene;
use studio::{Canvas, Gpu, Picture, Result};
use vertex_pull::wgpu_31::{Indices, Program, Uniform, Vertices};
use vertex_pull::{Shader, VertexLayout, packed, pull_shader};

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, VertexLayout)]
struct Vertex {
    position: [f32; 3],
    #[vertex(format = Snorm10_10_10_2)]
    normal: u32,
    #[vertex(format = Unorm16x2)]
    uv: [u16; 2],
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, VertexLayout)]
#[vertex(step = instance, location = 3)]
struct Instance {
    model: [[f32; 4]; 4], // locations 3 to 6
    color: packed::Float16x4,
}

// The fallback is for WebGL2 and GLES 3.0, which have neither storage buffers nor a base vertex.
pull_shader!(mod cube = "cube.wgsl", types = glam, fallback = texture);

/// The reference.
const NATIVE: Shader = pull_shader!("cube.wgsl", fetch = native);

fn main() -> ExitCode {
    studio::run(|gpu| {
        let canvas = Canvas {
            gpu,
            width: scene::WIDTH.into(),
            height: scene::HEIGHT.into(),
            samples: 4,
            background: scene::BACKGROUND,
            cull_mode: None,
        };
        let scene = Scene::new();

        let program = Program::new(&gpu.device, &cube::SHADER)?;
        println!("pulling with Fetch::{:?}", program.fetch());
        let pulled = draw(&canvas, &program, &scene)?;
        pulled.save("cube.png")?;

        let native = draw(&canvas, &Program::new(&gpu.device, &NATIVE)?, &scene)?;
        pulled.compare(&native, "native fetch", 0)
    })
}

/// The same lines draw under every fetch.
fn draw(canvas: &Canvas, program: &Program, scene: &Scene) -> Result<Picture> {
    let Gpu { device, queue, .. } = canvas.gpu;
    let pipeline = canvas.pipeline(cube::wgpu_31::pipeline(program, queue))?;
    let view = &Uniform::new(device, &scene.view)?;
    let frame = Group0 { view }.create(device)?;
    let vertex = &Vertices::new(program, queue, &scene.vertices)?;
    let instance = &Vertices::new(program, queue, &scene.instances)?;
    let meshes = Buffers { vertex, instance }.bind(program)?;
    let indices = Indices::new(program, queue, &scene.indices)?;

    canvas.draw(|pass| {
        let mut recorder = pipeline.begin(pass, &frame);
        // The floor has one face, the first four vertices and the first instance. The cubes have the rest.
        recorder.draw_indexed(&meshes, &indices, ..6, 0, ..1)?;
        recorder.draw_indexed(&meshes, &indices, .., 4, 1..)?;
        Ok(())
    })
}
