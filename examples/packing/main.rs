//! Takes a bump-mapped mesh with mirrored uvs from 48 bytes a vertex to 16 and to 12, by changing
//! only the attributes on its Rust struct, and reports how far the pixels move.
//!
//! At 16 bytes, no channel of a pixel inside the silhouette may move by more than 2 of 255. At 12
//! bytes a few do, and the example fails if they are more than one in a thousand.
//!
//! The reference is the wide vertex, which in turn must match native fetch exactly. A pixel is inside
//! if the reference covers it and its four neighbours, with one sample a pixel. That leaves out an
//! outline one pixel wide, where the surface is seen edge-on and the least shift of a position
//! shows. Its figures are printed too.

mod errors;
#[path = "../studio/mod.rs"]
mod studio;

use std::convert::identity;
use std::f32::consts::TAU;
use std::process::ExitCode;

use errors::Errors;
use glam::{Vec2, Vec3, Vec4, vec2, vec3};
use studio::{Canvas, Picture, Result, Surface};
use vertex_pull::wgpu_31::{Indices, Program, Vertices};
use vertex_pull::{FixedRanges, Pack, Packed, Shader, pull_shader};

/// With no options, each field is stored as it is.
#[derive(Clone, Copy, Pack)]
struct Wide {
    position: Vec3,
    normal: Vec3,
    tangent: Vec4,
    uv: Vec2,
}

#[derive(Clone, Copy, Pack)]
struct Medium {
    #[vertex(bits = 18, range = -1.0..1.0)]
    position: Vec3,
    #[vertex(format = Frame32, through = tangent)]
    normal: Vec3,
    tangent: Vec4,
    #[vertex(bits = 18, range = 0.0..=1.0)]
    uv: Vec2,
}

#[derive(Clone, Copy, Pack)]
struct Small {
    #[vertex(bits = 13, range = -1.0..1.0)]
    position: Vec3,
    #[vertex(format = Frame32, through = tangent)]
    normal: Vec3,
    tangent: Vec4,
    #[vertex(bits = [13, 12], range = 0.0..=1.0)]
    uv: Vec2,
}

const _: () = assert!(size_of::<Packed<Wide>>() == 48);
const _: () = assert!(size_of::<Packed<Medium>>() == 16);
const _: () = assert!(size_of::<Packed<Small>>() == 12);

const WIDE: Shader =
    pull_shader!(["../studio/studio.wgsl", "torus.wgsl"], buffers = [Packed<Wide>]);
const MEDIUM: Shader =
    pull_shader!(["../studio/studio.wgsl", "torus.wgsl"], buffers = [Packed<Medium>]);
const SMALL: Shader =
    pull_shader!(["../studio/studio.wgsl", "torus.wgsl"], buffers = [Packed<Small>]);
const NATIVE: Shader = pull_shader!(
    ["../studio/studio.wgsl", "torus.wgsl"],
    buffers = [Packed<Wide>],
    fetch = native
);

/// The most that a channel may move, of 255.
const TOLERANCE: u8 = 2;

fn medium(wide: Wide) -> Medium {
    Medium {
        position: wide.position,
        normal: wide.normal,
        tangent: wide.tangent,
        uv: wide.uv,
    }
}

fn small(wide: Wide) -> Small {
    Small {
        position: wide.position,
        normal: wide.normal,
        tangent: wide.tangent,
        uv: wide.uv,
    }
}

/// A torus whose second half is the mirror image of the first, and shares its part of the texture.
struct Torus {
    half: Surface,
    vertices: Vec<Wide>,
}

impl Torus {
    fn new() -> Self {
        let half = Surface::new(48, 48, |uv| {
            let ring = Vec2::from_angle(TAU * (0.5 * uv.x - 0.25));
            let tube = Vec2::from_angle(TAU * uv.y);
            (ring * (0.68 + 0.3 * tube.x)).extend(0.3 * tube.y)
        });
        let vertices = [1.0, -1.0].into_iter().flat_map(|side| {
            let mirror = vec3(side, 1.0, 1.0);
            half.points.iter().map(move |point| Wide {
                position: point.position * mirror,
                normal: point.normal * mirror,
                tangent: (point.tangent * mirror).extend(side),
                uv: point.uv * vec2(0.5, 1.0),
            })
        });
        let vertices = vertices.collect();
        Self { half, vertices }
    }
}

type Nudge = fn(&mut Wide);

/// Small faults that the comparison must notice, or an attribute would not count in the picture.
const NUDGES: [(&str, Nudge); 5] = [
    ("position", |it| it.position.x += 0.01),
    ("normal", |it| it.normal += 0.1 * it.tangent.truncate()),
    ("tangent", |it| {
        it.tangent += 0.2 * it.normal.cross(it.tangent.truncate()).extend(0.0);
    }),
    ("handedness", |it| it.tangent.w = 1.0),
    ("uv", |it| it.uv *= 0.995),
];

fn main() -> ExitCode {
    studio::run(|gpu| {
        let canvas = Canvas {
            samples: 1,
            background: wgpu::Color::TRANSPARENT,
            ..Canvas::new(gpu)
        };
        let torus = Torus::new();
        let reference = draw(&canvas, &WIDE, &torus, identity)?;
        reference.compare(
            &draw(&canvas, &NATIVE, &torus, identity)?,
            "native fetch",
            0,
        )?;

        let report = |bytes: u32, picture: &Picture| {
            let errors = Errors::new(picture, &reference);
            println!("{bytes} bytes a vertex against 48");
            println!("  inside the silhouette: {}", errors.inside);
            println!("  on its outline: {}", errors.outline);
            errors.inside
        };
        if report(16, &draw(&canvas, &MEDIUM, &torus, medium)?).beyond(TOLERANCE) > 0 {
            return Err(format!("a pixel inside is off by more than {TOLERANCE} of 255").into());
        }
        let picture = draw(&canvas, &SMALL, &torus, small)?;
        picture.save("packing.png")?;
        let inside = report(12, &picture);
        if inside.beyond(TOLERANCE) * 1000 > inside.pixels() {
            return Err(format!("too many pixels inside are off by more than {TOLERANCE}").into());
        }

        for (attribute, nudge) in NUDGES {
            let nudged = draw(&canvas, &SMALL, &torus, |mut vertex| {
                nudge(&mut vertex);
                small(vertex)
            })?;
            let moved = Errors::new(&nudged, &reference).inside.beyond(TOLERANCE);
            println!("a nudge to the {attribute} moves {moved} pixels by more than {TOLERANCE}");
            if moved * 10 <= inside.pixels() {
                return Err(format!("the {attribute} hardly shows in the picture").into());
            }
        }
        Ok(())
    })
}

fn draw<V: FixedRanges + 'static>(
    canvas: &Canvas,
    shader: &Shader,
    torus: &Torus,
    vertex: impl Fn(Wide) -> V,
) -> Result<Picture> {
    let gpu = canvas.gpu;
    let program = Program::new(&gpu.device, shader)?;
    let pipeline = canvas.pipeline(program.pipeline(&gpu.queue))?;
    let packed = torus.vertices.iter().map(|&it| Packed::try_new(vertex(it)));
    let packed = packed.collect::<Result<Vec<_>, _>>()?;
    let mesh = program.bind([Vertices::new(&program, &gpu.queue, &packed)?.slice(..)])?;
    let half = Indices::new(&program, &gpu.queue, &torus.half.indices)?;
    canvas.draw(|pass| {
        let mut recorder = pipeline.begin(pass, ());
        recorder.draw_indexed(&mesh, &half, .., 0, ..)?;
        recorder.draw_indexed(&mesh, &half, .., torus.half.points.len().try_into()?, ..)?;
        Ok(())
    })
}
