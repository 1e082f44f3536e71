//! A scene in a [`Pool`], loaded from baked bytes and drawn through the recorder.

use anyhow::Result;
use vertex_pull::wgpu_31::Pool;
use vertex_pull::{Layout, MeshData, Options, Packed, VertexLayout as _};
use wgpu::IndexFormat;

use super::batch::Batch;
use super::meshes::{LAYOUTS, Mesh, Rock};
use crate::gpu::Gpu;
use crate::shaders;

#[derive(Clone, Copy)]
pub enum Draws {
    PerMesh,
    One,
}

pub fn pool(
    gpu: &Gpu,
    meshes: &[Mesh],
    draws: Draws,
    format: IndexFormat,
    is_packed: bool,
) -> Result<Batch> {
    let layouts: &[_] = if is_packed {
        &[Packed::<Rock>::LAYOUT]
    } else {
        &LAYOUTS
    };
    let source = shaders::plain("scene");
    let program = gpu.program(&source, &[Layout::pool(layouts)], &Options::new())?;
    let pipeline = gpu.checked_pipeline(&program)?;

    let mut pool = Pool::builder(&program).index_format(format).build()?;
    let mut handles = Vec::new();
    for mesh in meshes {
        let data = if is_packed {
            MeshData::pack(&mesh.vertices, &mesh.indices)?
        } else {
            MeshData::from_encoded(&layouts[mesh.layout], &mesh.bytes(), &[], &mesh.indices)?
        };
        handles.push(pool.insert_data(&gpu.queue, &MeshData::from_bytes(&data.to_bytes())?)?);
    }
    pool.compact(&gpu.queue)?;

    let bindings = program.bind([pool.slice()])?;
    let bytes = pool.used_bytes() + pool.free_bytes();
    Ok(Batch::new(bytes, move |pass| {
        let mut recorder = pipeline.begin(pass, ());
        match draws {
            Draws::One => recorder.draw_pool(&bindings)?,
            Draws::PerMesh => {
                for &mesh in &handles {
                    recorder.draw_part(&bindings, mesh, ..)?;
                }
            }
        }
        Ok(())
    }))
}
