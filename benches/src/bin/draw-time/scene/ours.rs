//! A scene in a [`Pool`].

use anyhow::Result;
use vertex_pull::wgpu_31::Pool;
use vertex_pull::{Layout, Options, Packed, VertexLayout as _};

use super::batch::Batch;
use super::meshes::{LAYOUTS, Mesh, Rock};
use crate::gpu::Gpu;
use crate::shaders;

#[derive(Clone, Copy)]
pub enum Draws {
    PerMesh,
    One,
}

pub fn pool(gpu: &Gpu, meshes: &[Mesh], draws: Draws, is_packed: bool) -> Result<Batch> {
    let layouts: &[_] = if is_packed {
        &[Packed::<Rock>::LAYOUT]
    } else {
        &LAYOUTS
    };
    let source = shaders::plain("scene");
    let (program, pipeline) = gpu.compile(&source, Layout::pool(layouts), &Options::new())?;

    let mut pool = Pool::new(&program, 0)?;
    let bytes = |mesh: &Mesh| mesh.vertices.len() as u64 * u64::from(layouts[mesh.layout].stride());
    let indices = meshes.iter().map(|mesh| mesh.indices.len() as u64).sum();
    pool.reserve(
        &gpu.queue,
        meshes.len().try_into()?,
        meshes.iter().map(bytes).sum(),
        indices,
    )?;
    let mut ranges = Vec::new();
    for mesh in meshes {
        let inserted = if is_packed {
            pool.insert_packed(&gpu.queue, &mesh.vertices, &mesh.indices)?
        } else {
            pool.insert_bytes(&gpu.queue, mesh.layout, &mesh.bytes(), &[], &mesh.indices)?
        };
        ranges.push(inserted.indices());
    }
    if let Draws::One = draws {
        ranges = Vec::from([pool.all()]);
    }

    let bindings = program.bind(&[pool.slice()])?;
    Ok(Batch::new(
        pool.used_bytes() + pool.free_bytes(),
        move |pass| {
            pass.set_pipeline(&pipeline);
            bindings.set(pass);
            pool.set_indices(pass);
            for range in &ranges {
                pass.draw_indexed(range.clone(), 0, 0..1);
            }
        },
    ))
}
