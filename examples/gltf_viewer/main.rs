//! Draws a glTF model from a pool, with one pipeline for the whole model. Each attribute keeps the
//! format that the file has it in. The formats are known only once the file is open, so the layouts
//! are built at run time and given to `compile`.
//!
//! ```sh
//! cargo run --example gltf_viewer                # writes gltf_viewer.glb, and draws that
//! cargo run --example gltf_viewer -- model.gltf
//! ```
//!
//! It draws the triangles of the default scene, with their normals, vertex colours and base colour
//! factors, quantized (`KHR_mesh_quantization`) or not. A primitive that it cannot draw is skipped,
//! with a note. The reference is native fetch of floats that the CPU has decoded.

mod file;
mod primitive;
mod reference;
mod sample;
mod scene;
mod stream;
#[path = "../studio/mod.rs"]
mod studio;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::process::ExitCode;

use scene::{Placement, Scene};
use studio::{Canvas, Picture, Result};
use vertex_pull::wgpu_31::{Pool, Program, Vertices};
use vertex_pull::{Attribute, Fetch, Layout, Options, StepMode, VertexLayout, compile};

const WGSL: &str = concat!(
    include_str!("../studio/studio.wgsl"),
    include_str!("model.wgsl")
);

fn main() -> ExitCode {
    studio::run(|gpu| {
        let path = std::env::args_os().nth(1).map(PathBuf::from);
        let path = path.map_or_else(|| sample::write("gltf_viewer.glb"), Ok)?;
        let scene = Scene::open(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        for note in &scene.notes {
            eprintln!("note: {note}");
        }

        let canvas = Canvas::new(gpu);
        let picture = draw(&canvas, &scene)?;
        picture.save("gltf_viewer.png")?;
        picture.compare_between(&reference::pictures(&canvas, &scene)?, "native fetch", 1)
    })
}

/// A program for a pool of these layouts, each a stride and its attributes.
fn program(device: &wgpu::Device, layouts: &[(u32, Vec<Attribute>)]) -> Result<Program> {
    let layouts = layouts
        .iter()
        .map(|(stride, attributes)| Layout::new(*stride, StepMode::Vertex, attributes));
    let layouts: Vec<_> = layouts.collect();
    let options = Options::new()
        .label("model.wgsl")
        .defaults("normal", [0, 0, 0])
        .defaults("color", [1, 1, 1])
        .fallback(Fetch::Texture);
    let compiled = compile(WGSL, &[Layout::pool(&layouts), Placement::LAYOUT], &options)?;
    Ok(Program::new(device, &compiled.shader())?)
}

fn draw(canvas: &Canvas, scene: &Scene) -> Result<Picture> {
    let gpu = canvas.gpu;
    let mut layouts = Vec::new();
    let mut layout_numbers = Vec::new();
    for (primitive, _) in &scene.draws {
        let layout = primitive.layout();
        let known = layouts.iter().position(|known| *known == layout);
        layout_numbers.push(known.unwrap_or(layouts.len()));
        layouts.extend(known.is_none().then_some(layout));
    }
    println!(
        "{} primitives of {} layouts",
        scene.draws.len(),
        layouts.len()
    );

    let program = program(&gpu.device, &layouts)?;
    let mut pool = Pool::new(&program, 0)?;
    pool.raise_index_limit(&gpu.adapter);
    // Several nodes may show one mesh, so the placements are instances.
    let mut instances: Vec<Placement> = Vec::new();
    let mut draws = Vec::new();
    for ((primitive, placements), layout) in scene.draws.iter().zip(layout_numbers) {
        let vertices = primitive.vertices();
        let mesh = pool.insert_bytes(&gpu.queue, layout, &vertices, &[], &primitive.indices)?;
        let first = studio::count(&instances);
        instances.extend(placements);
        draws.push((mesh, first..studio::count(&instances)));
    }
    let instances = Vertices::for_slot(&program, &gpu.queue, 1, &instances)?;
    let bindings = program.bind(&[pool.slice(), instances.slice(..)])?;

    canvas.draw(|pass| {
        pass.set_pipeline(&canvas.pipeline(&program));
        bindings.set(pass);
        pool.set_indices(pass);
        for (mesh, instances) in draws {
            pass.draw_indexed(mesh.indices(), 0, instances);
        }
        Ok(())
    })
}
