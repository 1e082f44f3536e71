//! A forest without a pool: in vertex buffers, and as clusters written by hand.

#![expect(clippy::cast_possible_truncation, reason = "a forest is small")]

use std::ops::Range;

use anyhow::Result;
use bytemuck::cast_slice;
use vertex_pull::{Fetch, Options, VertexLayout as _};
use wgpu::{BufferUsages, IndexFormat};

use super::TRIANGLES;
use super::trees::{Forest, Tree, Vertex, elements, source};
use crate::gpu::Gpu;
use crate::scene::batch::Batch;
use crate::shaders;

/// All the vertices, all the indices, and the range of each mesh among those.
fn joined(forest: &Forest) -> (Vec<Vertex>, Vec<u32>, Vec<Range<u32>>) {
    let mut vertices = Vec::new();
    let mut indices = Vec::new();
    let mut ranges = Vec::new();
    for mesh in &forest.meshes {
        let start = indices.len() as u32;
        indices.extend(mesh.1.iter().map(|index| vertices.len() as u32 + index));
        vertices.extend(&mesh.0);
        ranges.push(start..indices.len() as u32);
    }
    (vertices, indices, ranges)
}

/// A draw for each run of equal meshes in `placements`, or else for each placement. All meshes share
/// their buffers, so nothing is set between the draws.
pub fn native(
    gpu: &Gpu,
    forest: &Forest,
    placements: &[(usize, Tree)],
    is_instanced: bool,
) -> Result<Batch> {
    let options = Options::new().fetch(Fetch::Native);
    let program = gpu.program(&source(), &[Vertex::LAYOUT, Tree::LAYOUT], &options)?;
    let pipeline = gpu.own_pipeline(&program);
    let (vertices, indices, ranges) = joined(forest);
    let indices: Vec<_> = indices.iter().map(|&index| index as u16).collect();
    let vertices = gpu.buffer(cast_slice(&vertices), BufferUsages::VERTEX);
    let indices = gpu.buffer(cast_slice(&indices), BufferUsages::INDEX);
    let trees = gpu.buffer(cast_slice(&elements(placements)), BufferUsages::VERTEX);
    let mut end = 0;
    let runs = placements.chunk_by(|a, b| is_instanced && a.0 == b.0);
    let draws: Vec<_> = runs
        .map(|run| {
            let start = end;
            end += run.len() as u32;
            (ranges[run[0].0].clone(), start..end)
        })
        .collect();
    Ok(Batch::new(0, move |pass| {
        pass.set_pipeline(&pipeline);
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.set_vertex_buffer(1, trees.slice(..));
        pass.set_index_buffer(indices.slice(..), IndexFormat::Uint16);
        for (indices, instances) in &draws {
            pass.draw_indexed(indices.clone(), 0, instances.clone());
        }
        Ok(())
    }))
}

pub fn clusters(gpu: &Gpu, forest: &Forest) -> Batch {
    const CORNERS: u32 = 3 * TRIANGLES;
    let (vertices, indices, ranges) = joined(forest);
    let mut clusters = Vec::new();
    for (placement, &(mesh, _)) in (0..).zip(&forest.placements) {
        for first in ranges[mesh].clone().step_by(CORNERS as usize) {
            let last_corner = (ranges[mesh].end - first).min(CORNERS) - 1;
            clusters.push([first, last_corner, placement, 0]);
        }
    }
    let trees = elements(&forest.placements);
    let contents = [
        cast_slice(&vertices),
        cast_slice(&indices),
        cast_slice(&trees),
        cast_slice(&clusters),
    ];
    let buffers = contents.map(|bytes| gpu.buffer(bytes, BufferUsages::STORAGE));
    let source = shaders::shading("forest") + shaders::file("forest/clusters");
    let pipeline = gpu.plain_pipeline(&source, &[]);
    let group = gpu.bind(&pipeline, &buffers);
    let count = clusters.len() as u32;
    Batch::new(0, move |pass| {
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..count * CORNERS, 0..1);
        Ok(())
    })
}
