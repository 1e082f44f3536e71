//! The program that `docs/guide.md` builds: a camera, a material, a shadow pass, packed vertices
//! and placed meshes. Only `main` differs from the guide's, as it also checks the picture.

#![allow(
    clippy::default_trait_access,
    unreachable_pub,
    reason = "the guide is written for a new package, which has no extra lints"
)]

mod gpu;
mod reference;
mod shapes;
#[path = "../studio/mod.rs"]
mod studio;

use glam::{Vec2, Vec3};
use gpu::{COLOR, DEPTH, Gpu, Result};
use vertex_pull::wgpu_31::{Bindings, Error, Placements, Pool, Program, Recorder, Uniform};
use vertex_pull::{Pack, Packed, VertexLayout, pull_shader};

#[derive(Clone, Copy, Pack)]
struct Vertex {
    #[vertex(bits = 14, range = -4.0..4.0)] // steps of 1/2048
    position: Vec3,
    #[vertex(bits = 11, range = 0.0..2.0)]
    uv: Vec2,
    #[vertex(format = Oct16)] // a direction in 32 bits
    normal: Vec3,
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
struct Flat {
    position: Vec3,
    uv: Vec2,
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
#[vertex(step = instance, location = 3)] // `Vertex` has 0 to 2
struct Object {
    offset: Vec3,
    size: f32,
    #[vertex(format = Unorm8x4)] // or the shader would get integers
    color: [u8; 4],
}

pull_shader!(mod scene = "scene.wgsl",
    buffers = [pool(Packed<Vertex>, Flat), placed(Object)],
    defaults(normal = [0, 1, 0]), // for `Flat`
    types = glam,
    pipelines(shadow(entry = "vs_shadow", fragment = none), lit(entry = "vs")),
);

fn main() -> std::process::ExitCode {
    studio::run(|studio| {
        let gpu = Gpu {
            device: studio.device.clone(),
            queue: studio.queue.clone(),
        };
        let picture = gpu.texture(COLOR);
        draw(&gpu, &picture)?;
        gpu.save(&picture, "guide.png")?;
        reference::check(&gpu, &picture)
    })
}

fn draw(gpu: &Gpu, picture: &wgpu::TextureView) -> Result {
    let program = Program::new(&gpu.device, &scene::shadow::SHADER)?;
    let shadow = scene::shadow::wgpu_31::pipeline(&program, &gpu.queue)
        .depth(DEPTH)
        .build()?;
    let program = Program::new(&gpu.device, &scene::lit::SHADER)?;
    let lit = scene::lit::wgpu_31::pipeline(&program, &gpu.queue)
        .targets([COLOR])
        .depth(DEPTH)
        .build()?;
    let meshes = load(gpu, &program)?;
    let camera = camera(gpu)?;
    let shadow_map = &gpu.texture(DEPTH);
    let shadow_sampler = &gpu.sampler(Some(wgpu::CompareFunction::LessEqual));
    let shadows = scene::wgpu_31::Group2 {
        shadow_map,
        shadow_sampler,
    }
    .create(&gpu.device)?;
    let groups = (&camera, &material(gpu)?, &shadows);

    gpu.pass(None, Some(shadow_map), |pass| {
        record(shadow.begin(pass, &camera), &meshes)
    })?;
    gpu.pass(Some(picture), Some(&gpu.texture(DEPTH)), |pass| {
        record(lit.begin(pass, groups), &meshes)
    })
}

struct Meshes {
    bindings: Bindings,
}

fn load(gpu: &Gpu, program: &Program) -> Result<Meshes> {
    let [floor, ring, ball] = shapes::vertices();
    let floor: Vec<_> = floor
        .iter()
        .map(|v| Flat {
            position: v.position,
            uv: v.uv,
        })
        .collect();
    let indices = shapes::indices();

    let mut pool = Pool::builder(program).build()?;
    let floor = pool.insert(&gpu.queue, &floor, &indices)?;
    let ring = pool.insert_packed(&gpu.queue, &ring, &indices)?;
    let ball = pool.insert_packed(&gpu.queue, &ball, &indices)?;

    let large = [floor, ring, ball].into_iter().zip(shapes::OBJECTS);
    let beads = shapes::beads().map(|bead| (ball, bead));
    let mut objects = Placements::new(program)?;
    objects.replace(&gpu.queue, &pool, large.chain(beads))?;

    Ok(Meshes {
        bindings: scene::wgpu_31::Buffers {
            pool: &pool,
            object: &objects,
        }
        .bind(program)?,
    })
}

fn record<M>(mut recorder: Recorder<wgpu::RenderPass, M>, meshes: &Meshes) -> Result<(), Error> {
    recorder.draw_pool(&meshes.bindings)
}

fn camera(gpu: &Gpu) -> Result<scene::wgpu_31::BindGroup0> {
    let (view_proj, sun, sun_view_proj) = shapes::view();
    let camera = Uniform::new(
        &gpu.device,
        &scene::Camera {
            view_proj,
            sun,
            sun_view_proj,
        },
    )?;
    Ok(scene::wgpu_31::Group0 { camera: &camera }.create(&gpu.device)?)
}

fn material(gpu: &Gpu) -> Result<scene::wgpu_31::BindGroup1> {
    let group = scene::wgpu_31::Group1 {
        tile: &gpu.tile(),
        tile_sampler: &gpu.sampler(None),
    };
    Ok(group.create(&gpu.device)?)
}
