//! What a viewer does without pulling: it decodes every attribute to floats, and fetches those.

use vertex_pull::wgpu_31::Program;
use vertex_pull::{Shader, VertexLayout, pull_shader};
use wgpu::BufferUsages;

use crate::scene::{Placement, Scene};
use crate::studio::{Canvas, Picture, Result, count};

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    color: [f32; 3],
}

const NATIVE: Shader = pull_shader!(["../studio/studio.wgsl", "model.wgsl"], fetch = native);

pub(crate) fn draw(canvas: &Canvas, scene: &Scene) -> Result<Picture> {
    let gpu = canvas.gpu;
    let program = Program::new(&gpu.device, &NATIVE)?;
    canvas.draw(|pass| {
        pass.set_pipeline(&canvas.pipeline(&program));
        for (primitive, placements) in &scene.draws {
            let vertices: Vec<_> = (0..primitive.positions.count())
                .map(|at| Vertex {
                    position: primitive.positions.vector(at),
                    normal: primitive
                        .normals
                        .as_ref()
                        .map_or([0.0; 3], |it| it.vector(at)),
                    color: primitive
                        .colors
                        .as_ref()
                        .map_or([1.0; 3], |it| it.vector(at)),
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
