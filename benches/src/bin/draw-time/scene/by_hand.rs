//! A pool written by hand for one scene. Nothing in it can be removed, and it cannot grow.

#![expect(clippy::cast_possible_truncation, reason = "a pool is below 128 MiB")]

use bytemuck::cast_slice;
use wgpu::{BufferUsages, IndexFormat};

use super::batch::Batch;
use super::meshes::{LAYOUTS, Mesh};
use crate::gpu::Gpu;
use crate::{shaders, shifts};

/// The vertex indices in a page, as in the shaders.
const PAGE: usize = 64;

/// One draw of `meshes` with the entry point `shaders/scene/{name}.wgsl`.
pub fn pool(gpu: &Gpu, meshes: &[Mesh], name: &str, is_packed: bool) -> Batch {
    let mut vertices = Vec::<u8>::new();
    let mut pages = Vec::new();
    let mut ranges = Vec::new();
    let mut indices = Vec::new();
    for mesh in meshes {
        let first_vertex = (pages.len() * PAGE) as u32;
        indices.extend(mesh.indices.iter().map(|index| first_vertex + index));
        let (bytes, stride, tag) = if is_packed {
            let (packed, range) = shifts::rocks(&mesh.vertices);
            ranges.push(range);
            (cast_slice(&packed).to_vec(), 12, ranges.len() - 1)
        } else {
            (
                mesh.bytes(),
                LAYOUTS[mesh.layout].stride() as usize,
                mesh.layout,
            )
        };
        for page in bytes.chunks(PAGE * stride) {
            pages.push([(vertices.len() / 4) as u32, tag as u32]);
            vertices.extend(page);
        }
    }
    // Some of the shaders load a word past the smallest layout.
    vertices.extend([0; 4]);

    let contents = [&vertices, cast_slice(&pages), cast_slice(&ranges)].into_iter();
    let buffers: Vec<_> = contents
        .filter(|bytes| !bytes.is_empty())
        .map(|bytes| gpu.buffer(bytes, BufferUsages::STORAGE))
        .collect();
    let source = shaders::shading("scene") + shaders::file(&format!("scene/{name}"));
    let pipeline = gpu.plain_pipeline(&source, &[]);
    let group = gpu.bind(&pipeline, &buffers);
    let count = indices.len() as u32;
    let indices = gpu.buffer(cast_slice(&indices), BufferUsages::INDEX);
    let bytes = buffers
        .iter()
        .chain([&indices])
        .map(wgpu::Buffer::size)
        .sum();
    Batch::new(bytes, move |pass| {
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.set_index_buffer(indices.slice(..), IndexFormat::Uint32);
        pass.draw_indexed(0..count, 0, 0..1);
        Ok(())
    })
}
