//! The guide's scene with native fetch, of the floats that the packed vertices stand for.

use vertex_pull::wgpu_31::{Indices, Program, Recorder, Vertices};
use vertex_pull::{Packed, VertexLayout, pull_shader};

use crate::gpu::{COLOR, DEPTH, Gpu, Result, SIZE};
use crate::studio::Picture;
use crate::{Object, Vertex, camera, material, scene, shapes};

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
struct Floats {
    position: glam::Vec3,
    uv: glam::Vec2,
    normal: glam::Vec3,
}

pull_shader!(mod native = "scene.wgsl",
    buffers = [Floats, Object],
    fetch = native,
    pipelines(shadow(entry = "vs_shadow", fragment = none), lit(entry = "vs")),
);

/// Fails unless `picture` shows what native fetch draws.
pub fn check(gpu: &Gpu, picture: &wgpu::TextureView) -> Result {
    let read = |view| -> Result<Picture> {
        let pixels = gpu.read(view)?.as_chunks().0.to_vec();
        Ok(Picture {
            width: SIZE,
            height: SIZE,
            pixels,
        })
    };
    // Positions and uvs decode without rounding. The device may round a normal its own way.
    read(picture)?.compare(&read(&draw(gpu)?)?, "native fetch", 1)
}

fn draw(gpu: &Gpu) -> Result<wgpu::TextureView> {
    let Gpu { device, queue } = gpu;
    let program = Program::new(device, &native::shadow::SHADER)?;
    let shadow = program.pipeline(queue).depth(DEPTH).build()?;
    let program = Program::new(device, &native::lit::SHADER)?;
    let lit = program
        .pipeline(queue)
        .targets([COLOR])
        .depth(DEPTH)
        .build()?;

    let objects: Vec<_> = shapes::OBJECTS.into_iter().chain(shapes::beads()).collect();
    let object = &Vertices::new(&program, queue, &objects)?;
    let indices = Indices::new(&program, queue, &shapes::indices())?;
    let bind = |shape: &[Vertex], round: fn(Vertex) -> Vertex| {
        let floats = shape.iter().map(|&v| round(v)).map(|v| Floats {
            position: v.position,
            uv: v.uv,
            normal: v.normal,
        });
        let floats = &Vertices::new(&program, queue, &floats.collect::<Vec<_>>())?;
        native::wgpu_31::Buffers { floats, object }.bind(&program)
    };
    let packed = |v| Packed::clamped(v).unpack();
    let [floor, ring, ball] = shapes::vertices();
    let floor = bind(&floor, |v| v)?;
    let ring = bind(&ring, packed)?;
    let ball = bind(&ball, packed)?;
    let record = |mut recorder: Recorder<wgpu::RenderPass>| {
        recorder.draw_indexed(&floor, &indices, .., 0, 0..1)?;
        recorder.draw_indexed(&ring, &indices, .., 0, 1..2)?;
        recorder.draw_indexed(&ball, &indices, .., 0, 2..)
    };

    let camera = camera(gpu)?;
    let shadow_map = &gpu.texture(DEPTH);
    let shadow_sampler = &gpu.sampler(Some(wgpu::CompareFunction::LessEqual));
    let shadows = scene::wgpu_31::Group2 {
        shadow_map,
        shadow_sampler,
    }
    .create(device)?;
    let groups = (&camera, &material(gpu)?, &shadows);
    let picture = gpu.texture(COLOR);
    gpu.pass(None, Some(shadow_map), |pass| {
        record(shadow.begin(pass, &camera))
    })?;
    gpu.pass(Some(&picture), Some(&gpu.texture(DEPTH)), |pass| {
        record(lit.begin(pass, groups))
    })?;
    Ok(picture)
}
