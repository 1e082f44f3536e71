//! Draws a voxel landscape at 8 bytes a face, in one draw that has a single instance.
//!
//! Neither the shader nor the Rust has a shift or a mask: the attributes of `Face` say where every
//! bit is. The reference is native fetch, of four plain vertices for each face.

#[path = "../studio/mod.rs"]
mod studio;
mod terrain;

use std::process::ExitCode;

use studio::{Canvas, Picture, Result};
use vertex_pull::wgpu_31::{Indices, Program, Vertices};
use vertex_pull::{Pack, Packed, Shader, VertexLayout, pull_shader};

#[derive(Clone, Copy, Pack)]
#[vertex(step = instance)]
struct Face {
    #[vertex(bits = 6)]
    cell: [u8; 3],
    #[vertex(bits = 2)]
    axis: u8,
    #[vertex(bits = 1)]
    is_upper: bool,
    #[vertex(bits = 2, range = 0.0..=1.0)]
    openness: [f32; 4],
    #[vertex(bits = 8, range = 0.0..=1.0)]
    color: [f32; 3],
}

const _: () = assert!(size_of::<Packed<Face>>() == 8);

/// A vertex of the reference.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
struct Plain {
    position: [f32; 3],
    normal: [f32; 3],
    openness: f32,
    color: [f32; 3],
}

const VOXELS: Shader = pull_shader!(
    ["../studio/studio.wgsl", "voxels.wgsl"],
    entry = "vs",
    buffers = [Packed<Face>],
    merge_instances = 4,
    fallback = texture,
);
const NATIVE: Shader = pull_shader!(
    ["../studio/studio.wgsl", "voxels.wgsl"],
    entry = "vs_plain",
    buffers = [Plain],
    fetch = native,
);

/// The two triangles of a face.
const QUAD: [u32; 6] = [0, 1, 2, 1, 3, 2];

fn main() -> ExitCode {
    studio::run(|gpu| {
        let canvas = Canvas::new(gpu);
        let faces = terrain::faces();
        let picture = draw(&canvas, &faces)?;
        picture.save("voxels.png")?;
        println!(
            "{} faces take {} bytes each, and {} as plain vertices",
            faces.len(),
            size_of::<Packed<Face>>(),
            size_of::<[Plain; 4]>(),
        );
        // The device computes a ranged value in its own way, which may round differently.
        picture.compare(&draw_reference(&canvas, &faces)?, "native fetch", 1)
    })
}

fn draw(canvas: &Canvas, faces: &[Face]) -> Result<Picture> {
    let gpu = canvas.gpu;
    let program = Program::new(&gpu.device, &VOXELS)?;
    let packed = faces.iter().copied().map(Packed::try_new);
    let packed = packed.collect::<Result<Vec<_>, _>>()?;
    let packed = Vertices::new(&program, &gpu.queue, &packed)?;
    let landscape = program.bind([packed.slice(..)])?;
    let quad = Indices::new(&program, &gpu.queue, &QUAD)?;
    let pipeline = canvas.pipeline(program.pipeline(&gpu.queue))?;
    canvas.draw(|pass| {
        Ok(pipeline
            .begin(pass, ())
            .draw_indexed(&landscape, &quad, .., 0, ..)?)
    })
}

fn draw_reference(canvas: &Canvas, faces: &[Face]) -> Result<Picture> {
    let gpu = canvas.gpu;
    let corners = faces.iter().flat_map(|face| {
        let corners = face.corners().into_iter().zip(face.openness);
        corners.map(|(corner, openness)| Plain {
            position: corner.as_vec3().into(),
            normal: face.normal().as_vec3().into(),
            openness,
            color: face.color,
        })
    });
    let vertices = gpu.buffer(&corners.collect::<Vec<_>>(), wgpu::BufferUsages::VERTEX);
    let indices = (0..studio::count(faces)).flat_map(|face| QUAD.map(|corner| 4 * face + corner));
    let indices = gpu.buffer(&indices.collect::<Vec<_>>(), wgpu::BufferUsages::INDEX);
    let program = Program::new(&gpu.device, &NATIVE)?;
    canvas.draw(|pass| {
        pass.set_pipeline(&canvas.plain_pipeline(&program));
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..6 * studio::count(faces), 0, 0..1);
        Ok(())
    })
}
