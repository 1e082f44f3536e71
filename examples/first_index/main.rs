//! Draws five meshes from shared buffers with a base vertex and a first instance of 0, as a device
//! without them must. `first_index` takes the real ones from a row of parameters.
//!
//! The reference is native fetch, with indices that the CPU has shifted. Mesa can play a device that
//! has no base vertex:
//!
//! ```sh
//! WGPU_BACKEND=gl MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLES_VERSION_OVERRIDE=3.0 cargo run --example first_index
//! ```

#[path = "../offscreen/mod.rs"]
mod offscreen;
#[path = "../studio/mod.rs"]
mod studio;

use std::f32::consts::TAU;
use std::ops::Range;
use std::process::ExitCode;

use glam::Vec2;
use offscreen::{Canvas, Picture, Result};
use studio::count;
use vertex_pull::wgpu_31::{Program, Value};
use vertex_pull::{Shader, VertexLayout, pull_shader};
use wgpu::BufferUsages;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
struct Corner {
    position: [f32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
#[vertex(step = instance, location = 1)]
struct Spot {
    centre: [f32; 2],
    radius: f32,
}

const STORAGE: Shader = pull_shader!("rings.wgsl", first_index);
const TEXTURE: Shader = pull_shader!("rings.wgsl", first_index, fetch = texture);
const NATIVE: Shader = pull_shader!("rings.wgsl", fetch = native);

fn main() -> ExitCode {
    offscreen::run(|gpu| {
        let (canvas, scene) = (studio::canvas(gpu), Scene::new());
        let picture = draw(&canvas, &scene)?;
        picture.save("first_index.png")?;
        picture.compare(&reference(&canvas, &scene)?, "native fetch", 0)
    })
}

fn draw(canvas: &Canvas, scene: &Scene) -> Result<Picture> {
    let gpu = canvas.gpu;
    let program = Program::builder(&gpu.device, &STORAGE)
        .fallback(&TEXTURE)
        .downlevel(gpu.adapter.get_downlevel_capabilities().flags)
        .build()?;
    let corners = program.upload(&gpu.queue, 0, &scene.corners)?;
    let spots = program.upload(&gpu.queue, 1, &scene.spots)?;
    let indices = gpu.buffer(&FAN, BufferUsages::INDEX);
    let bindings = program
        .bindings()
        .buffers(&[corners.slice(..), spots.slice(..)])
        .rows(scene.rings.iter().map(|ring| {
            [
                Value::FirstVertex(ring.base_vertex.cast_signed()),
                Value::FirstInstance(ring.first_instance),
            ]
        }))
        .build()?;

    canvas.draw(|pass| {
        pass.set_pipeline(&canvas.pipeline(&program));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        for (row, ring) in scene.rings.iter().enumerate() {
            bindings.setter().row(row).set(pass)?;
            // The row has the bases. Given here too, they would count twice.
            pass.draw_indexed(0..ring.indices, 0, 0..ring.instances);
        }
        Ok(())
    })
}

fn reference(canvas: &Canvas, scene: &Scene) -> Result<Picture> {
    let gpu = canvas.gpu;
    let program = Program::new(&gpu.device, &NATIVE)?;
    canvas.draw(|pass| {
        pass.set_pipeline(&canvas.pipeline(&program));
        pass.set_vertex_buffer(
            0,
            gpu.buffer(&scene.corners, BufferUsages::VERTEX).slice(..),
        );
        pass.set_vertex_buffer(1, gpu.buffer(&scene.spots, BufferUsages::VERTEX).slice(..));
        for ring in &scene.rings {
            let shifted = FAN.map(|index| index + ring.base_vertex);
            let indices = gpu.buffer(&shifted, BufferUsages::INDEX);
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..ring.indices, 0, ring.spots());
        }
        Ok(())
    })
}

/// The triangles of any polygon of up to seven corners.
const FAN: [u32; 15] = [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 6];

/// A ring of triangles, one of squares around it, and so on.
#[derive(Default)]
struct Scene {
    corners: Vec<Corner>,
    spots: Vec<Spot>,
    rings: Vec<Ring>,
}

/// One draw.
struct Ring {
    indices: u32,
    base_vertex: u32,
    instances: u32,
    first_instance: u32,
}

impl Ring {
    fn spots(&self) -> Range<u32> {
        self.first_instance..self.first_instance + self.instances
    }
}

impl Scene {
    fn new() -> Self {
        let circle =
            |n: u8| (0..n).map(move |i| Vec2::from_angle(TAU * f32::from(i) / f32::from(n)));
        let mut scene = Self::default();
        for ring in 1..=5 {
            scene.rings.push(Ring {
                indices: u32::from(3 * ring),
                base_vertex: count(&scene.corners),
                instances: u32::from(6 * ring),
                first_instance: count(&scene.spots),
            });
            scene.corners.extend(circle(ring + 2).map(|at| Corner {
                position: at.perp().into(),
            }));
            scene.spots.extend(circle(6 * ring).map(|at| Spot {
                centre: (at * 0.175 * f32::from(ring)).into(),
                radius: 0.08,
            }));
        }
        scene
    }
}
