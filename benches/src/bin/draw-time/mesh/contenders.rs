//! The ways to draw one mesh. They differ in nothing but how `shade` gets its inputs.

use anyhow::Result;
use vertex_pull::{Format, Layout, Options, StepMode};
use wgpu::BufferUsages;

use super::meshes::Mesh;
use crate::gpu::Gpu;
use crate::shaders;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Way {
    Native,
    Tint,
    /// The name of a file in the mesh's folder. Drivers differ in which they run fastest.
    ByHand(&'static str),
    Ours,
}

pub struct Contender<'m> {
    pub mesh: &'m Mesh,
    pub way: Way,
    pipeline: wgpu::RenderPipeline,
    /// `None` for native fetch.
    group: Option<wgpu::BindGroup>,
    buffers: Vec<wgpu::Buffer>,
}

/// Every contender for `mesh`, native fetch first. They read the same buffers.
pub fn all<'m>(gpu: &Gpu, mesh: &'m Mesh) -> Result<Vec<Contender<'m>>> {
    let usage = BufferUsages::VERTEX | BufferUsages::STORAGE;
    let buffers: Vec<_> = mesh
        .buffers
        .iter()
        .map(|bytes| gpu.buffer(bytes, usage))
        .collect();
    let contenders = sources(mesh)?.into_iter().map(|(way, source)| {
        let is_native = way == Way::Native;
        let pipeline = pipeline(
            gpu,
            &source,
            if is_native { &mesh.layouts } else { &[] },
            mesh,
        );
        Contender {
            mesh,
            way,
            group: (!is_native).then(|| gpu.bind(&pipeline, &buffers)),
            pipeline,
            buffers: buffers.clone(),
        }
    });
    Ok(contenders.collect())
}

impl Contender<'_> {
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, indices: &wgpu::Buffer) -> Result<()> {
        pass.set_pipeline(&self.pipeline);
        if let Some(group) = &self.group {
            pass.set_bind_group(0, group, &[]);
        } else {
            for (slot, buffer) in (0..).zip(&self.buffers) {
                pass.set_vertex_buffer(slot, buffer.slice(..));
            }
        }
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        let count = u32::try_from(indices.size() / 4)?;
        pass.draw_indexed(0..count, 0, 0..self.mesh.instances);
        Ok(())
    }
}

fn sources(mesh: &Mesh) -> Result<Vec<(Way, String)>> {
    let shading = shaders::shading(mesh.shading);
    let plain = shaders::plain(mesh.shading);
    let ours = vertex_pull::compile(&plain, &mesh.layouts, &Options::new())?;
    let mut sources = vec![
        (Way::Native, plain),
        (
            Way::Tint,
            shading.clone() + &benches::tint_entry_point(&mesh.layouts, mesh.inputs),
        ),
        (Way::Ours, ours.shader().source().to_owned()),
    ];
    for (name, entry_point) in shaders::in_folder(mesh.folder) {
        sources.push((Way::ByHand(name), shading.clone() + entry_point));
    }
    Ok(sources)
}

/// A pipeline that fetches from `layouts` natively, but only the attributes that the mesh reads.
fn pipeline(gpu: &Gpu, source: &str, layouts: &[Layout<'_>], mesh: &Mesh) -> wgpu::RenderPipeline {
    let attributes: Vec<_> = layouts
        .iter()
        .map(|layout| {
            let read = layout.attributes().filter(|a| a.location() < mesh.inputs);
            read.map(|attribute| wgpu::VertexAttribute {
                format: native_format(attribute.format()),
                offset: attribute.offset().into(),
                shader_location: attribute.location(),
            })
            .collect::<Vec<_>>()
        })
        .collect();
    let buffers = layouts.iter().zip(&attributes).map(|(layout, attributes)| {
        Some(wgpu::VertexBufferLayout {
            array_stride: layout.stride().into(),
            step_mode: match layout.step() {
                StepMode::Vertex => wgpu::VertexStepMode::Vertex,
                StepMode::Instance => wgpu::VertexStepMode::Instance,
            },
            attributes,
        })
    });
    gpu.plain_pipeline(source, &buffers.collect::<Vec<_>>())
}

fn native_format(format: Format) -> wgpu::VertexFormat {
    match format {
        Format::Float32x2 => wgpu::VertexFormat::Float32x2,
        Format::Float32x3 => wgpu::VertexFormat::Float32x3,
        Format::Float32x4 => wgpu::VertexFormat::Float32x4,
        Format::Snorm16x4 => wgpu::VertexFormat::Snorm16x4,
        Format::Unorm16x2 => wgpu::VertexFormat::Unorm16x2,
        Format::Unorm10_10_10_2 => wgpu::VertexFormat::Unorm10_10_10_2,
        _ => unreachable!("no mesh has {format}"),
    }
}
