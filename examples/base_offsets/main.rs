//! Draws 108 meshes that an allocator has left all over one buffer, with one bind group.
//! Under `base_offsets`, a draw's slice may start at any multiple of 4 bytes.
//!
//! The reference is native fetch, with a vertex buffer slice for each mesh.

#[path = "../studio/mod.rs"]
mod studio;

use std::f32::consts::PI;
use std::ops::Range;
use std::process::ExitCode;

use glam::{Vec2, vec2};
use studio::Canvas;
use vertex_pull::packed::Unorm8x4;
use vertex_pull::wgpu_31::Program;
use vertex_pull::{Shader, VertexLayout, pull_shader};
use wgpu::BufferUsages;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
struct Vertex {
    position: [f32; 2],
    color: Unorm8x4,
}

const PULLED: Shader = pull_shader!("stars.wgsl", base_offsets);
const NATIVE: Shader = pull_shader!("stars.wgsl", fetch = native);

struct Mesh {
    /// The start is seldom a multiple of the stride, or of a storage binding's alignment.
    bytes: Range<u64>,
    vertices: u32,
}

fn main() -> ExitCode {
    studio::run(|gpu| {
        let canvas = Canvas::new(gpu);
        let (bytes, meshes) = allocate();
        let arena = gpu.buffer(&bytes, BufferUsages::STORAGE | BufferUsages::VERTEX);

        let program = Program::new(&gpu.device, &PULLED)?;
        let pipeline = canvas.pipeline(program.pipeline(&gpu.queue))?;
        let all = program.bind([arena.slice(..)])?;
        let picture = canvas.draw(|pass| {
            let mut recorder = pipeline.begin(pass, ());
            for mesh in &meshes {
                recorder.draw(all.sliced([arena.slice(mesh.bytes.clone())]), .., ..)?;
            }
            Ok(())
        })?;
        picture.save("base_offsets.png")?;

        let native = Program::new(&gpu.device, &NATIVE)?;
        let reference = canvas.draw(|pass| {
            pass.set_pipeline(&canvas.plain_pipeline(&native));
            for mesh in &meshes {
                pass.set_vertex_buffer(0, arena.slice(mesh.bytes.clone()));
                pass.draw(0..mesh.vertices, 0..1);
            }
            Ok(())
        })?;
        // A driver may round a normalised value either way.
        picture.compare(&reference, "native slices", 1)
    })
}

/// Puts the meshes in one run of bytes, with a gap of other data before each.
fn allocate() -> (Vec<u8>, Vec<Mesh>) {
    let mut bytes = Vec::new();
    let mut meshes = Vec::new();
    for number in 0..108 {
        let vertices = star(number);
        bytes.extend([0xFF; 4].repeat(usize::from(number) * 5 % 11));
        let start = bytes.len() as u64;
        bytes.extend(bytemuck::cast_slice(&vertices));
        meshes.push(Mesh {
            bytes: start..bytes.len() as u64,
            vertices: studio::count(&vertices),
        });
    }
    (bytes, meshes)
}

/// The triangles of one star in a grid of 12 by 9.
fn star(number: u8) -> Vec<Vertex> {
    let cell = vec2((number % 12).into(), (number / 12).into());
    let rays = 3 + number % 7;
    let color = studio::hue(cell.element_sum() / 20.0).extend(1.0);
    let vertex = |offset: Vec2| Vertex {
        position: ((cell + 0.5 + offset) / vec2(6.0, 4.5) - 1.0).into(),
        color: color.to_array().into(),
    };
    let rim = |corner: u8| {
        let radius = if corner.is_multiple_of(2) { 0.46 } else { 0.17 };
        Vec2::from_angle(PI * f32::from(corner) / f32::from(rays)).perp() * radius
    };
    let triangle = |corner| [Vec2::ZERO, rim(corner), rim(corner + 1)].map(vertex);
    (0..2 * rays).flat_map(triangle).collect()
}
