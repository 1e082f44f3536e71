//! Draws a glTF model from its own buffers, uploaded as they are. Formats and strides are known
//! only once the file is open, so the layouts are built at run time and given to `compile`.
//!
//! ```sh
//! cargo run --example gltf_viewer                # writes gltf_viewer.glb, and draws that
//! cargo run --example gltf_viewer -- model.gltf
//! ```
//!
//! It draws the triangles of the default scene, with their normals, vertex colours and base colour
//! factors, quantized (`KHR_mesh_quantization`) or not. The reference is native fetch of floats that
//! the CPU has decoded.

mod file;
#[path = "../offscreen/mod.rs"]
mod offscreen;
mod primitive;
mod reference;
mod sample;
mod scene;
mod stream;
#[path = "../studio/mod.rs"]
mod studio;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;
use std::process::ExitCode;

use offscreen::{Canvas, Picture, Result};
use primitive::Triangles;
use scene::{Placement, Scene};
use vertex_pull::wgpu_31::Program;
use vertex_pull::{Format, Layout, Options, VertexLayout, compile};
use wgpu::{BufferUsages, IndexFormat};

const WGSL: &str = concat!(
    include_str!("../studio/studio.wgsl"),
    include_str!("model.wgsl")
);

/// The format and the stride of the positions, the normals and the colours.
type Shape = [(Format, u32); 3];

fn main() -> ExitCode {
    offscreen::run(|gpu| {
        let path = std::env::args_os().nth(1).map(PathBuf::from);
        let path = path.map_or_else(|| sample::write("gltf_viewer.glb"), Ok)?;
        let scene = Scene::open(&path).map_err(|error| format!("{}: {error}", path.display()))?;

        let canvas = studio::canvas(gpu);
        let picture = draw(&canvas, &scene)?;
        picture.save("gltf_viewer.png")?;
        reference::check(&canvas, &scene, &picture)
    })
}

/// Gives each attribute a slot of its own, so that it is all one whether they are interleaved.
fn program(device: &wgpu::Device, shape: Shape) -> Result<Program> {
    let [position, normal, color] = [0, 1, 2].map(|at: u8| {
        let (format, stride) = shape[usize::from(at)];
        Layout::single(format)
            .at_location(at.into())
            .with_stride(stride)
    });
    // An accessor may start at any multiple of 4, which a storage binding may not.
    let options = Options::new().label("model.wgsl").base_offsets(true);
    let compiled = compile(
        WGSL,
        &[position, normal, color, Placement::LAYOUT],
        &options,
    )?;
    Ok(Program::new(device, &compiled.shader())?)
}

fn draw(canvas: &Canvas, scene: &Scene) -> Result<Picture> {
    let gpu = canvas.gpu;
    let upload = |bytes: &Vec<u8>| gpu.buffer(bytes, BufferUsages::STORAGE | BufferUsages::INDEX);
    let buffers: Vec<_> = scene.buffers.iter().map(upload).collect();
    let mut pipelines = HashMap::new();

    canvas.draw(|pass| {
        for (primitive, placements) in &scene.draws {
            let shape = primitive.attributes.map(|it| (it.format, it.stride));
            let (program, pipeline) = match pipelines.entry(shape) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    println!("compiling for {shape:?}");
                    let program = program(&gpu.device, shape)?;
                    let pipeline = canvas.pipeline(&program);
                    new.insert((program, pipeline))
                }
            };
            pass.set_pipeline(pipeline);

            let [position, normal, color] = primitive.attributes.map(|it| it.slice(&buffers));
            let instances = gpu.buffer(placements, BufferUsages::STORAGE);
            program
                .bind(&[position, normal, color, instances.slice(..)])?
                .set(pass);

            match primitive.triangles {
                Triangles::InFile(stream, format) => {
                    pass.set_index_buffer(stream.slice(&buffers), format);
                }
                Triangles::Listed => {
                    let indices = gpu.buffer(&primitive.indices, BufferUsages::INDEX);
                    pass.set_index_buffer(indices.slice(..), IndexFormat::Uint32);
                }
            }
            let (indices, instances) =
                (studio::count(&primitive.indices), studio::count(placements));
            pass.draw_indexed(0..indices, 0, 0..instances);
        }
        Ok(())
    })
}
