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

use scene::Scene;
use studio::{Canvas, Picture, Result};
use vertex_pull::wgpu_31::{Program, Uniform, Value, Vertices};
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

pull_shader!(mod cube = "cube.wgsl", types = glam);

/// For WebGL2 and GLES 3.0, which have neither storage buffers nor a base vertex.
const DOWNLEVEL: Shader = pull_shader!("cube.wgsl", fetch = texture, first_index);

/// The reference.
const NATIVE: Shader = pull_shader!("cube.wgsl", fetch = native);

fn main() -> ExitCode {
    describe(&cube::SHADER);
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

        let program = Program::builder(&gpu.device, &cube::SHADER)
            .fallback(&DOWNLEVEL)
            .downlevel(gpu.adapter.get_downlevel_capabilities().flags)
            .build()?;
        let cubes = scene.cubes();
        let fetch = program.fetch();
        println!("pulling {cubes} cubes with Fetch::{fetch:?}");
        let pulled = draw(&canvas, &program, &scene)?;
        pulled.save("cube.png")?;

        let native = draw(&canvas, &Program::new(&gpu.device, &NATIVE)?, &scene)?;
        pulled.compare(&native, "native fetch", 0)
    })
}

/// The same lines draw under every fetch.
fn draw(canvas: &Canvas, program: &Program, scene: &Scene) -> Result<Picture> {
    let gpu = canvas.gpu;
    let pipeline = canvas.pipeline(program);
    let vertex = &Vertices::new(program, &gpu.queue, &scene.vertices)?;
    let instance = &Vertices::new(program, &gpu.queue, &scene.instances)?;
    let indices = gpu.buffer(&scene.indices, wgpu::BufferUsages::INDEX);
    let view = &Uniform::new(&gpu.device, &scene.view)?;
    let frame = cube::wgpu_31::Group0 { view }.create(&gpu.device)?;

    // A shader without `first_index` ignores the rows.
    let rows = scene.meshes.iter().map(|mesh| {
        [
            Value::FirstVertex(mesh.first_vertex.into()),
            Value::FirstInstance(mesh.first_instance.into()),
        ]
    });
    let bindings = program
        .bindings()
        .buffers(&cube::wgpu_31::Buffers { vertex, instance }.slices())
        .rows(rows)
        .build()?;

    canvas.draw(|pass| {
        pass.set_pipeline(&pipeline);
        frame.set(pass);
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint16);
        for (row, mesh) in scene.meshes.iter().enumerate() {
            let indices = 0..mesh.index_count;
            let copies = 0..mesh.instance_count;
            if program.has_first_index() {
                bindings.setter().row(row).set(pass)?;
                pass.draw_indexed(indices, 0, copies);
            } else {
                let slices = [
                    vertex.slice(usize::from(mesh.first_vertex)..),
                    instance.slice(usize::from(mesh.first_instance)..),
                ];
                let bases = bindings.set_slices(pass, &slices)?;
                pass.draw_indexed(indices, bases.base_vertex(0), bases.instances(copies));
            }
        }
        Ok(())
    })
}

/// Prints what the macro made. None of it needs a device.
fn describe(shader: &Shader) {
    println!("{}", shader.source());
    for (slot, layout) in shader.buffers().iter().enumerate() {
        let stride = layout.stride();
        let step = layout.step();
        println!("buffer {slot}: {stride} bytes for each {step:?}");
        for attribute in layout.attributes() {
            let location = attribute.location();
            let offset = attribute.offset();
            let format = attribute.format();
            let name = attribute.name().unwrap_or_default();
            println!("  location {location}  byte {offset:<2}  {format:<15}  {name}");
        }
    }
    for entry in shader.entries() {
        let group = entry.group();
        let binding = entry.binding();
        let name = entry.name();
        let stages = entry.visibility();
        let resource = entry.resource();
        println!("group {group}, binding {binding}: `{name}`, {stages:?}, {resource:?}");
    }
    println!();
}
