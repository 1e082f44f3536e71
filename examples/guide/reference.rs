//! The guide's scene with native fetch, of the floats that the packed vertices stand for.

use vertex_pull::wgpu_31::Program;
use vertex_pull::{Packed, VertexLayout, pull_shader};
use wgpu::BufferUsages;

use crate::gpu::{COLOR, DEPTH, Gpu, Result, SIZE};
use crate::studio::{self, Picture};
use crate::{Object, Vertex, camera, material, pipeline, shadows, shapes};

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
pub fn check(studio: &studio::Gpu, gpu: &Gpu, picture: &wgpu::TextureView) -> Result {
    let read = |view| -> Result<Picture> {
        let pixels = gpu.read(view)?.as_chunks().0.to_vec();
        Ok(Picture {
            width: SIZE,
            height: SIZE,
            pixels,
        })
    };
    // The positions decode without rounding. The device may round a uv or a normal its own way.
    read(picture)?.compare(&read(&draw(studio, gpu)?)?, "native fetch", 1)
}

fn draw(studio: &studio::Gpu, gpu: &Gpu) -> Result<wgpu::TextureView> {
    let [floor, ring, ball] = shapes::vertices();
    let rounded = |shape: Vec<Vertex>| {
        shape
            .into_iter()
            .map(|v| Packed::clamped(v).unpack())
            .collect()
    };
    let meshes = [floor, rounded(ring), rounded(ball)].map(|shape| {
        let floats = shape.iter().map(
            |&Vertex {
                 position,
                 uv,
                 normal,
             }| Floats {
                position,
                uv,
                normal,
            },
        );
        studio.buffer(&floats.collect::<Vec<_>>(), BufferUsages::VERTEX)
    });
    let objects = studio.buffer(&shapes::OBJECTS, BufferUsages::VERTEX);
    let indices = shapes::indices();
    let index_buffer = studio.buffer(&indices, BufferUsages::INDEX);
    let camera = camera(gpu)?;
    let draw_with = |pass: &mut wgpu::RenderPass, program, format| {
        pass.set_pipeline(&pipeline(gpu, program, format));
        camera.set(pass);
        pass.set_index_buffer(index_buffer.slice(..), wgpu::IndexFormat::Uint32);
        pass.set_vertex_buffer(1, objects.slice(..));
        for (object, mesh) in (0..).zip(&meshes) {
            pass.set_vertex_buffer(0, mesh.slice(..));
            pass.draw_indexed(0..studio::count(&indices), 0, object..object + 1);
        }
    };

    let shadow = Program::new(&gpu.device, &native::shadow::SHADER)?;
    let lit = Program::new(&gpu.device, &native::lit::SHADER)?;
    let material = material(gpu)?;
    let shadow_map = gpu.texture(DEPTH);
    let picture = gpu.texture(COLOR);
    gpu.pass(None, &shadow_map, |pass| draw_with(pass, &shadow, None));
    let shadows = shadows(gpu, &shadow_map)?;
    gpu.pass(Some(&picture), &gpu.texture(DEPTH), |pass| {
        material.set(pass);
        shadows.set(pass);
        draw_with(pass, &lit, Some(COLOR));
    });
    Ok(picture)
}
