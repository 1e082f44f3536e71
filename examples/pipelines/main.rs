//! A small renderer from one file: a compute pass, a shadow pass and a lit pass, with two materials
//! and a skinned variant. It draws pulled and natively, compares both with a picture that the CPU
//! made, and writes `pipelines.png`.

mod reference;
#[path = "../studio/mod.rs"]
mod studio;
mod world;

use std::process::ExitCode;

use glam::{Mat4, Vec3};
use studio::{Canvas, Picture, Result};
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
    let device = &canvas.gpu.device;
    let queue = &canvas.gpu.queue;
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

    let draw_cube = |pass: &mut wgpu::RenderPass<'_>, index| {
        rigid_objects.set(pass, object.offset(index));
        cube_mesh.set(pass);
        pass.draw(0..cube.len(), 0..1);
    };
    let draw_reed = |pass: &mut wgpu::RenderPass<'_>| {
        skinned_objects.set(pass, object.offset(world.cubes.len()));
        reed_mesh.set(pass);
        pass.draw(0..reed.len(), 0..1);
    };

    canvas.gpu.submit(|encoder| {
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
        pass.set_pipeline(&device.create_compute_pipeline(&pose.compute_descriptor()));
        frame.set(&mut pass);
        posing.set(&mut pass);
        pass.dispatch_workgroups(1, 1, 1);
        Ok(())
    })?;
    let sun = Canvas {
        width: SHADOW_SIZE.into(),
        height: SHADOW_SIZE.into(),
        ..*canvas
    };
    let shadow_map = &sun.draw_depth(|pass| {
        frame.set(pass);
        pass.set_pipeline(&sun.depth_pipeline(&shadow));
        (0..world.cubes.len()).for_each(|index| draw_cube(pass, index));
        pass.set_pipeline(&sun.depth_pipeline(&skinned_shadow));
        draw_reed(pass);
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
    let [plain, tiled, skinned] = [plain, tiled, skinned].map(|it| canvas.pipeline(&it));
    canvas.draw(|pass| {
        frame.set(pass);
        shadows.set(pass);
        for (index, thing) in world.cubes.iter().enumerate() {
            pass.set_pipeline(if thing.paint.tile_size > 0.0 {
                &tiled
            } else {
                &plain
            });
            pass.set_immediates(0, bytemuck::bytes_of(&thing.paint));
            draw_cube(pass, index);
        }
        pass.set_pipeline(&skinned);
        pass.set_immediates(0, bytemuck::bytes_of(&world.plant.paint));
        draw_reed(pass);
        Ok(())
    })
}
