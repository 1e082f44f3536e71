//! Draws a glTF model from a pool, with one pipeline for the whole model. Each attribute keeps the
//! format that the file has it in. The formats are known only once the file is open, so the layouts
//! are built at run time and given to `compile`. Primitives that share their vertices are parts of one
//! mesh, and each node that shows a part is a placement.
//!
//! ```sh
//! cargo run -p gltf_viewer                # writes gltf_viewer.glb, and draws that
//! cargo run -p gltf_viewer -- model.gltf
//! ```
//!
//! It draws the triangles of the default scene, with their normals, vertex colours and base colour
//! factors. It reads `KHR_mesh_quantization` and `EXT_mesh_gpu_instancing`. A primitive that it
//! cannot draw is skipped, with a note. The reference is native fetch of floats that the CPU has decoded.

mod file;
mod instancing;
mod reference;
mod sample;
mod scene;
mod stream;
#[path = "../../studio/mod.rs"]
mod studio;
#[cfg(test)]
mod tests;
mod vertex_array;

use std::path::PathBuf;
use std::process::ExitCode;

use scene::{Placement, Primitive, Scene};
use studio::{Canvas, Gpu, Picture, Result};
use vertex_array::VertexArray;
use vertex_pull::wgpu_31::{Part, Placements, Pool, Program};
use vertex_pull::{Fetch, Layout, MeshData, Options, StepMode, VertexLayout, compile};

const WGSL: &str = concat!(
    include_str!("../../studio/studio.wgsl"),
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

/// A program for a pool of these layouts.
fn program(device: &wgpu::Device, layouts: &[Layout]) -> Result<Program> {
    let mut distinct = Vec::new();
    for layout in layouts {
        if !distinct.contains(layout) {
            distinct.push(*layout);
        }
    }
    let options = Options::new()
        .label("model.wgsl")
        .defaults("normal", [0, 0, 0])
        .defaults("color", [1, 1, 1])
        .fallback(Fetch::Texture);
    let buffers = [Layout::pool(&distinct), Placement::LAYOUT.placed()];
    let compiled = compile(WGSL, &buffers, &options)?;
    Ok(Program::new(device, &compiled.shader())?)
}

fn draw(canvas: &Canvas, scene: &Scene) -> Result<Picture> {
    let Gpu {
        adapter,
        device,
        queue,
    } = canvas.gpu;
    let attributes: Vec<_> = scene.arrays.iter().map(VertexArray::layout).collect();
    let layouts = attributes
        .iter()
        .map(|(stride, attributes)| Layout::new(*stride, StepMode::Vertex, attributes));
    let layouts: Vec<_> = layouts.collect();
    let program = program(device, &layouts)?;
    let pipeline = canvas.pipeline(program.pipeline(queue))?;

    let mut pool = Pool::builder(&program).build()?;
    pool.raise_index_limit(adapter);
    let mut meshes = vec![None; scene.arrays.len()];
    let mut list = Vec::new();
    for Primitive {
        array,
        indices,
        placements,
    } in &scene.primitives
    {
        // The first primitive brings the vertices, and the others only their indices.
        let part: Part = if let Some(mesh) = meshes[*array] {
            pool.add_part(queue, mesh, indices)?
        } else {
            let vertices = scene.arrays[*array].vertices();
            let data = MeshData::from_encoded(&layouts[*array], &vertices, &[], indices)?;
            let mesh = pool.insert_data(queue, &data)?;
            meshes[*array] = Some(mesh);
            mesh.into()
        };
        list.extend(placements.iter().map(|&placement| (part, placement)));
    }
    println!(
        "{} placements of {} primitives over {} vertex arrays, in {} bytes",
        list.len(),
        scene.primitives.len(),
        scene.arrays.len(),
        pool.used_bytes()
    );

    let mut placements = Placements::<Placement>::new(&program)?;
    placements.replace(queue, &pool, list)?;
    let model = program.bind([pool.slice(), placements.slice()])?;
    canvas.draw(|pass| Ok(pipeline.begin(pass, ()).draw_pool(&model)?))
}
