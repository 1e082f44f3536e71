//! A scene in vertex buffers. Meshes are sorted by layout, and their indices have 16 bits.

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_possible_wrap,
    reason = "meshes are small"
)]

use anyhow::Result;
use bytemuck::cast_slice;
use vertex_pull::{Fetch, Options};
use wgpu::util::DrawIndexedIndirectArgs;
use wgpu::{BufferUsages, IndexFormat};

use super::batch::Batch;
use super::meshes::{LAYOUTS, Mesh};
use crate::gpu::Gpu;
use crate::shaders;

/// Two buffers and a draw for each mesh.
pub fn buffer_per_mesh(gpu: &Gpu, meshes: &[Mesh]) -> Result<Batch> {
    by_layout(gpu, meshes, |meshes| {
        let upload = |mesh: &&Mesh| {
            let vertices = gpu.buffer(&mesh.bytes(), BufferUsages::VERTEX);
            let indices = gpu.buffer(cast_slice(&narrow(mesh)), BufferUsages::INDEX);
            (vertices, indices, mesh.indices.len() as u32)
        };
        let uploads: Vec<_> = meshes.iter().map(upload).collect();
        let bytes = uploads.iter().map(|it| it.0.size() + it.1.size()).sum();
        Batch::new(bytes, move |pass| {
            for (vertices, indices, count) in &uploads {
                pass.set_vertex_buffer(0, vertices.slice(..));
                pass.set_index_buffer(indices.slice(..), IndexFormat::Uint16);
                pass.draw_indexed(0..*count, 0, 0..1);
            }
            Ok(())
        })
    })
}

/// Two buffers and one multi-draw for each layout.
pub fn buffer_per_layout(gpu: &Gpu, meshes: &[Mesh]) -> Result<Batch> {
    by_layout(gpu, meshes, |meshes| {
        let mut vertices = Vec::new();
        let mut indices = Vec::new();
        let mut draws = Vec::new();
        for mesh in meshes {
            draws.push(DrawIndexedIndirectArgs {
                index_count: mesh.indices.len() as u32,
                instance_count: 1,
                first_index: indices.len() as u32,
                base_vertex: (vertices.len() / LAYOUTS[mesh.layout].stride() as usize) as i32,
                first_instance: 0,
            });
            vertices.extend(mesh.bytes());
            indices.extend(narrow(mesh));
        }
        let count = draws.len() as u32;
        let vertices = gpu.buffer(&vertices, BufferUsages::VERTEX);
        let indices = gpu.buffer(cast_slice(&indices), BufferUsages::INDEX);
        let draws = gpu.buffer(cast_slice(&draws), BufferUsages::INDIRECT);
        Batch::new(
            vertices.size() + indices.size() + draws.size(),
            move |pass| {
                pass.set_vertex_buffer(0, vertices.slice(..));
                pass.set_index_buffer(indices.slice(..), IndexFormat::Uint16);
                pass.multi_draw_indexed_indirect(&draws, 0, count);
                Ok(())
            },
        )
    })
}

/// For each layout, sets a pipeline and draws what `upload` makes of the meshes that have it.
fn by_layout(gpu: &Gpu, meshes: &[Mesh], upload: impl Fn(&[&Mesh]) -> Batch) -> Result<Batch> {
    let mut batches = Vec::new();
    for (number, layout) in LAYOUTS.into_iter().enumerate() {
        let meshes: Vec<_> = meshes.iter().filter(|mesh| mesh.layout == number).collect();
        if !meshes.is_empty() {
            let options = Options::new().fetch(Fetch::Native);
            let program = gpu.program(&shaders::plain("scene"), &[layout], &options)?;
            let pipeline = gpu.own_pipeline(&program);
            batches.push(Batch::new(0, move |pass| {
                pass.set_pipeline(&pipeline);
                Ok(())
            }));
            batches.push(upload(&meshes));
        }
    }
    Ok(Batch::join(batches))
}

fn narrow(mesh: &Mesh) -> Vec<u16> {
    mesh.indices.iter().map(|&index| index as u16).collect()
}
