//! What a viewer does without pulling: it decodes every attribute to floats, and fetches those.

use vertex_pull::wgpu_31::Program;
use vertex_pull::{Shader, VertexLayout, pull_shader};
use wgpu::BufferUsages;

use crate::offscreen::{Canvas, Picture, Result};
use crate::scene::{Placement, Scene};
use crate::studio::{count, distance};

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    color: [f32; 3],
}

const NATIVE: Shader = pull_shader!(["../studio/studio.wgsl", "model.wgsl"], fetch = native);

/// Fails unless `picture` is what native fetch draws.
pub(crate) fn check(canvas: &Canvas, scene: &Scene, picture: &Picture) -> Result {
    let reference = draw(canvas, scene)?;
    if reference.pixels.windows(2).all(|pair| pair[0] == pair[1]) {
        return Err("nothing of the model shows".into());
    }
    let pairs = picture.pixels.iter().zip(&reference.pixels);
    let different = pairs.filter(|&(&a, &b)| distance(a, b) > 1).count();
    let total = picture.pixels.len();
    let verdict =
        format!("{different} of {total} pixels differ from native fetch by more than 1 of 255");
    // A driver may round a normalised position either way, which can move an edge over a sample.
    if different > total / 10_000 {
        return Err(verdict.into());
    }
    println!("{verdict}");
    Ok(())
}

fn draw(canvas: &Canvas, scene: &Scene) -> Result<Picture> {
    let gpu = canvas.gpu;
    let program = Program::new(&gpu.device, &NATIVE)?;
    canvas.draw(|pass| {
        pass.set_pipeline(&canvas.pipeline(&program));
        for (primitive, placements) in &scene.draws {
            let vertices: Vec<_> = (0..primitive.attributes[0].count)
                .map(|at| primitive.attributes.map(|it| it.vector(&scene.buffers, at)))
                .map(|[position, normal, color]| Vertex {
                    position,
                    normal,
                    color,
                })
                .collect();
            let indices = gpu.buffer(&primitive.indices, BufferUsages::INDEX);
            pass.set_vertex_buffer(0, gpu.buffer(&vertices, BufferUsages::VERTEX).slice(..));
            pass.set_vertex_buffer(1, gpu.buffer(placements, BufferUsages::VERTEX).slice(..));
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..count(&primitive.indices), 0, 0..count(placements));
        }
        Ok(())
    })
}
