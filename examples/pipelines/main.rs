//! A small renderer from one file: a compute pass, a shadow pass and a lit pass, with two materials
//! and a skinned variant. It draws pulled and natively, compares both with a picture that the CPU
//! made, and writes `pipelines.png`.
//!
//! ```sh
//! cargo run --example pipelines --features wesl
//! ```

mod reference;
#[path = "../studio/mod.rs"]
mod studio;
mod world;

use std::process::ExitCode;

use glam::{Mat4, Vec3};
use studio::{Canvas, Gpu, Picture, Result};
use vertex_pull::wgpu_31::{Program, Storage, Uniform, Vertices};
use vertex_pull::{Shader, VertexLayout, pull_shader};
use world::{AMBIENT, SHADOW_SIZE, SIZE, World};

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, VertexLayout)]
struct Vertex {
    position: Vec3,
    normal: Vec3,
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, VertexLayout)]
#[vertex(step = vertex, location = 2)]
struct Skin {
    weight: f32,
}

/// A struct of our own, which the macro checks against the shader's.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Paint {
    color: Vec3,
    tile_size: f32,
}

pull_shader!(mod frame = "frame.wgsl", all_bindings, types = glam);

pull_shader!(mod scene = ["frame.wgsl", "scene.wesl"],
    groups(0 = frame),
    structs(Camera = frame::Camera, Paint = Paint),
    types = glam,
    dynamic_offset(object),
    fallback = native,
    entry = "vs",
    fragment = "fs_plain",
    pipelines(
        pose(compute = "pose"),
        shadow(entry = "vs_shadow", fragment = none),
        skinned_shadow(entry = "vs_shadow", fragment = none, features(SKINNED)),
        plain,
        tiled(fragment = "fs_tiled"),
        skinned(features(SKINNED)),
    ),
);

fn main() -> ExitCode {
    studio::run(|gpu| {
        // On an outline, the face behind would tie in depth with the face in front.
        let canvas = Canvas {
            cull_mode: Some(wgpu::Face::Back),
            ..Canvas::plain(gpu, SIZE.into(), SIZE.into())
        };
        let world = World::new();
        let pulled = draw(&canvas, &world, |shader| shader)?;
        pulled.save("pipelines.png")?;
        let native = draw(&canvas, &world, |shader| {
            shader.fallback().unwrap_or(shader)
        })?;
        pulled.compare(&native, "native fetch", 0)?;
        reference::check(&pulled, &world)
    })
}

/// Draws with the shaders that `choose` picks: each pipeline's own, or its fallback.
fn draw(
    canvas: &Canvas,
    world: &World,
    choose: for<'a> fn(&'a Shader<'a>) -> &'a Shader<'a>,
) -> Result<Picture> {
    let Gpu { device, queue, .. } = canvas.gpu;
    let overrides = scene::Overrides { ambient: AMBIENT };
    let program = |shader| {
        Program::builder(device, choose(shader))
            .overrides(overrides.constants())
            .build()
    };
    let pose = program(&scene::pose::SHADER)?;
    let shadow = program(&scene::shadow::SHADER)?;
    let skinned_shadow = program(&scene::skinned_shadow::SHADER)?;
    let plain = program(&scene::plain::SHADER)?;
    let tiled = program(&scene::tiled::SHADER)?;
    let skinned = program(&scene::skinned::SHADER)?;

    // Each group and each mesh is made once, and serves every pass that uses it.
    let camera = &Uniform::new(device, &world.camera)?;
    let frame = frame::wgpu_31::Group0 { camera }.create(device)?;
    let models = world
        .things()
        .map(|thing| scene::Object { model: thing.model });
    let object = &Uniform::from_slice(device, &models.collect::<Vec<_>>())?;
    let bones = &Storage::new(device, &[Mat4::ZERO; 2])?;
    let rigid_objects = scene::plain::wgpu_31::Group1 { object }.create(device)?;
    let skinned_objects = scene::skinned::wgpu_31::Group1 { object, bones }.create(device)?;
    let posing = scene::pose::wgpu_31::Group2 { posed: bones }.create(device)?;

    let cube = &Vertices::new(&plain, queue, &world.cube)?;
    let cube_mesh = scene::plain::wgpu_31::Buffers { vertex: cube }.bind(&plain)?;
    let reed = &Vertices::new(&skinned, queue, &world.reed)?;
    let skin = &Vertices::new(&skinned, queue, &world.skin)?;
    let reed_mesh = scene::skinned::wgpu_31::Buffers { vertex: reed, skin }.bind(&skinned)?;

    let reed_object = skinned_objects.at(world.cubes.len());

    let pose = scene::pose::wgpu_31::pipeline(&pose, queue).build()?;
    let shadow = canvas.depth_pipeline(scene::shadow::wgpu_31::pipeline(&shadow, queue))?;
    let skinned_shadow = scene::skinned_shadow::wgpu_31::pipeline(&skinned_shadow, queue);
    let skinned_shadow = canvas.depth_pipeline(skinned_shadow)?;
    let plain = canvas.pipeline(scene::plain::wgpu_31::pipeline(&plain, queue))?;
    // The two materials take the same groups and immediates, so one type serves both.
    let tiled = canvas.pipeline(scene::plain::wgpu_31::pipeline(&tiled, queue))?;
    let skinned = canvas.pipeline(scene::skinned::wgpu_31::pipeline(&skinned, queue))?;

    canvas.gpu.submit(|encoder| {
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
        Ok(pose.begin(&mut pass, (&frame, &posing)).dispatch((), 2)?)
    })?;
    let sun = Canvas {
        width: SHADOW_SIZE.into(),
        height: SHADOW_SIZE.into(),
        ..*canvas
    };
    let shadow_map = &sun.draw_depth(|pass| {
        for index in 0..world.cubes.len() {
            let groups = (&frame, rigid_objects.at(index));
            shadow.begin(pass, groups).draw(&cube_mesh, .., ..)?;
        }
        let groups = (&frame, &reed_object);
        skinned_shadow
            .begin(pass, groups)
            .draw(&reed_mesh, .., ..)?;
        Ok(())
    })?;
    let shadow_sampler = &device.create_sampler(&wgpu::SamplerDescriptor {
        compare: Some(wgpu::CompareFunction::LessEqual),
        ..Default::default()
    });
    let shadows = scene::plain::wgpu_31::Group2 {
        shadow_map,
        shadow_sampler,
    }
    .create(device)?;
    canvas.draw(|pass| {
        for (index, thing) in world.cubes.iter().enumerate() {
            let is_tiled = thing.paint.tile_size > 0.0;
            let material = if is_tiled { &tiled } else { &plain };
            let mut recorder = material.begin(pass, (&frame, rigid_objects.at(index), &shadows));
            recorder.set_immediates(&thing.paint)?;
            recorder.draw(&cube_mesh, .., ..)?;
        }
        let mut recorder = skinned.begin(pass, (&frame, &reed_object, &shadows));
        recorder.set_immediates(&world.plant.paint)?;
        Ok(recorder.draw(&reed_mesh, .., ..)?)
    })
}
