//! What a viewer does without pulling: it decodes every attribute to floats, and fetches those.

use glam::Vec2;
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

const NATIVE: Shader = pull_shader!(["../../studio/studio.wgsl", "model.wgsl"], fetch = native);

/// The scene in its place, and moved by one step of the rasteriser's grid towards each corner.
///
/// A device may decode a normalised position up to 3 ULP away from the CPU. The rasteriser snaps a
/// vertex to 1/256 of a pixel, so that error moves a vertex by one such step at most. An edge may
/// then cover another sample, but only a sample that it also covers in one of these pictures.
#[expect(clippy::cast_precision_loss, reason = "the canvas is small")]
pub(crate) fn pictures(canvas: &Canvas, scene: &Scene) -> Result<Vec<Picture>> {
    // The far side of the unit ball is 5 from the camera, and `project` zooms by 3.8.
    let pixel = 2.0 * 5.0 / (3.8 * canvas.height as f32);
    let directions = [
        [0.0, 0.0],
        [-1.0, -1.0],
        [-1.0, 1.0],
        [1.0, -1.0],
        [1.0, 1.0],
    ];
    let shifts = directions.map(|it| Vec2::from(it) * pixel / 256.0);
    shifts.iter().map(|&it| draw(canvas, scene, it)).collect()
}

fn draw(canvas: &Canvas, scene: &Scene, shift: Vec2) -> Result<Picture> {
    let gpu = canvas.gpu;
    let program = Program::new(&gpu.device, &NATIVE)?;
    canvas.draw(|pass| {
        pass.set_pipeline(&canvas.plain_pipeline(&program));
        for primitive in &scene.primitives {
            let array = &scene.arrays[primitive.array];
            let vertices = (0..array.positions.count()).map(|at| Vertex {
                position: array.positions.vector(at),
                normal: array.normals.as_ref().map_or([0.0; 3], |it| it.vector(at)),
                color: array.colors.as_ref().map_or([1.0; 3], |it| it.vector(at)),
            });
            let vertices: Vec<_> = vertices.collect();
            let placements: Vec<_> = primitive
                .placements
                .iter()
                .map(|it| it.moved(shift))
                .collect();
            let indices = gpu.buffer(&primitive.indices, BufferUsages::INDEX);
            pass.set_vertex_buffer(0, gpu.buffer(&vertices, BufferUsages::VERTEX).slice(..));
            pass.set_vertex_buffer(1, gpu.buffer(&placements, BufferUsages::VERTEX).slice(..));
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..count(&primitive.indices), 0, 0..count(&placements));
        }
        Ok(())
    })
}
