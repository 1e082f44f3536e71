//! Takes a bump-mapped mesh from 48 bytes a vertex to 16 by changing only the Rust struct, and
//! checks that no channel of a pixel inside the silhouette moves by more than 2 of 255.
//!
//! The reference is the wide vertex, which in turn must match native fetch exactly. A pixel is inside
//! if the reference covers it and its four neighbours, with one sample a pixel. That leaves out an
//! outline one pixel wide, where the surface is seen edge-on and the least shift of a position
//! shows. Its figures are printed too.

mod errors;
#[path = "../offscreen/mod.rs"]
mod offscreen;
#[path = "../studio/mod.rs"]
mod studio;

use std::f32::consts::TAU;
use std::process::ExitCode;

use errors::Errors;
use glam::Vec2;
use offscreen::{Canvas, Picture, Result};
use studio::{Point, Surface};
use vertex_pull::packed::{Oct8, Oct16, Snorm16x3, Unorm16x2};
use vertex_pull::wgpu_31::Program;
use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
struct Wide {
    position: [f32; 3],
    normal: [f32; 3],
    tangent: [f32; 4],
    uv: [f32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
struct Packed {
    /// The mesh fits the cube from −1 to 1. Scale a larger one in its model matrix.
    position: Snorm16x3,
    normal: Oct16,
    /// `w` reads as 1. A mesh with mirrored uvs needs the sign: `Snorm10_10_10_2`, for 2 bytes more.
    tangent: Oct8,
    uv: Unorm16x2,
}

const _: () = assert!(size_of::<Wide>() == 48 && size_of::<Packed>() == 16);

const WIDE: Shader = pull_shader!(["../studio/studio.wgsl", "torus.wgsl"], buffers = [Wide]);
const PACKED: Shader = pull_shader!(["../studio/studio.wgsl", "torus.wgsl"], buffers = [Packed]);
const NATIVE: Shader = pull_shader!(
    ["../studio/studio.wgsl", "torus.wgsl"],
    buffers = [Wide],
    fetch = native
);

/// The most that a channel may move, of 255.
const TOLERANCE: u8 = 2;

fn wide(point: Point) -> Wide {
    Wide {
        position: point.position.into(),
        normal: point.normal.into(),
        tangent: point.tangent.extend(1.0).into(),
        uv: point.uv.into(),
    }
}

fn packed(point: Point) -> Packed {
    Packed {
        position: point.position.to_array().into(),
        normal: point.normal.to_array().into(),
        tangent: point.tangent.to_array().into(),
        uv: point.uv.to_array().into(),
    }
}

type Nudge = fn(&mut Point);

/// Small faults that the comparison must notice, or an attribute would not count in the picture.
const NUDGES: [(&str, Nudge); 4] = [
    ("position", |it| it.position.x += 0.01),
    ("normal", |it| it.normal += 0.1 * it.tangent),
    ("tangent", |it| {
        it.tangent += 0.2 * it.normal.cross(it.tangent);
    }),
    ("uv", |it| it.uv *= 0.995),
];

fn main() -> ExitCode {
    offscreen::run(|gpu| {
        let canvas = Canvas {
            samples: 1,
            background: wgpu::Color::TRANSPARENT,
            ..studio::canvas(gpu)
        };
        let torus = Surface::new(96, 48, |uv| {
            let [ring, tube] = uv.to_array().map(|turn| Vec2::from_angle(TAU * turn));
            (ring * (0.68 + 0.3 * tube.x)).extend(0.3 * tube.y)
        });
        let reference = draw(&canvas, &WIDE, &torus, wide)?;
        reference.compare(&draw(&canvas, &NATIVE, &torus, wide)?, "native fetch", 0)?;

        let picture = draw(&canvas, &PACKED, &torus, packed)?;
        picture.save("packing.png")?;
        let errors = Errors::new(&picture, &reference);
        println!("16 bytes a vertex against 48");
        println!("  inside the silhouette: {}", errors.inside);
        println!("  on its outline: {}", errors.outline);
        if errors.inside.beyond(TOLERANCE) > 0 {
            return Err(format!("a pixel inside is off by more than {TOLERANCE} of 255").into());
        }

        for (attribute, nudge) in NUDGES {
            let nudged = draw(&canvas, &PACKED, &torus, |mut point| {
                nudge(&mut point);
                packed(point)
            })?;
            let moved = Errors::new(&nudged, &reference).inside.beyond(TOLERANCE);
            println!("a nudge to the {attribute} moves {moved} pixels by more than {TOLERANCE}");
            if moved * 10 <= errors.inside.pixels() {
                return Err(format!("the {attribute} hardly shows in the picture").into());
            }
        }
        Ok(())
    })
}

fn draw<V: bytemuck::NoUninit>(
    canvas: &Canvas,
    shader: &Shader,
    surface: &Surface,
    vertex: impl Fn(Point) -> V,
) -> Result<Picture> {
    let gpu = canvas.gpu;
    let program = Program::new(&gpu.device, shader)?;
    let vertices: Vec<V> = surface.points.iter().copied().map(vertex).collect();
    let mesh = program.bind(&[gpu.buffer(&vertices, program.buffer_usages()).slice(..)])?;
    canvas.draw(|pass| {
        pass.set_pipeline(&canvas.pipeline(&program));
        mesh.set(pass);
        surface.draw(gpu, pass, 1);
        Ok(())
    })
}
