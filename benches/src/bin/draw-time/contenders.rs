//! The ways to draw one mesh. They differ in nothing but how `shade` gets its inputs.

use std::fs;
use std::path::Path;

use anyhow::Result;
use vertex_pull::{Format, Layout, Options, StepMode};
use wgpu::BufferUsages;

use crate::gpu::Gpu;
use crate::meshes::Mesh;
use crate::tint;

const ENTRY_POINT: &str = "@vertex fn vs(v: Vertex) -> Out { return shade(v); }\n";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Way {
    Native,
    Tint,
    /// The name of a file in the mesh's folder. Drivers differ in which they run fastest.
    ByHand(String),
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

/// The mesh's shader as a user of native fetch or of vertex-pull writes it.
pub fn plain_shader(name: &str) -> Result<String> {
    Ok(shading(name)? + ENTRY_POINT)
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
        let module = (gpu.device).create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(&format!("{}, {way:?}", mesh.folder)),
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let is_native = way == Way::Native;
        let pipeline = pipeline(
            gpu,
            &module,
            if is_native { &mesh.layouts } else { &[] },
            mesh,
        );
        Contender {
            mesh,
            way,
            group: (!is_native).then(|| bind(gpu, &pipeline, &buffers)),
            pipeline,
            buffers: buffers.clone(),
        }
    });
    Ok(contenders.collect())
}

impl Contender<'_> {
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, indices: &wgpu::Buffer) {
        pass.set_pipeline(&self.pipeline);
        if let Some(group) = &self.group {
            pass.set_bind_group(0, group, &[]);
        } else {
            for (slot, buffer) in (0..).zip(&self.buffers) {
                pass.set_vertex_buffer(slot, buffer.slice(..));
            }
        }
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        let count = u32::try_from(indices.size() / 4).expect("a mesh has few indices");
        pass.draw_indexed(0..count, 0, 0..self.mesh.instances);
    }
}

const SHADERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/shaders");

/// All of a mesh's shader but the vertex entry point.
fn shading(name: &str) -> Result<String> {
    let output = fs::read_to_string(format!("{SHADERS}/output.wgsl"))?;
    Ok(output + &fs::read_to_string(format!("{SHADERS}/{name}.wgsl"))?)
}

fn sources(mesh: &Mesh) -> Result<Vec<(Way, String)>> {
    let (shading, plain) = (shading(mesh.shading)?, plain_shader(mesh.shading)?);
    let ours = vertex_pull::compile(&plain, &mesh.layouts, &Options::new())?;
    let mut sources = vec![
        (Way::Native, plain),
        (Way::Tint, shading.clone() + &tint::entry_point(mesh)),
        (Way::Ours, ours.shader().source().to_owned()),
    ];
    for file in Path::new(SHADERS).join(mesh.folder).read_dir()? {
        let path = file?.path();
        let name = path.file_stem().unwrap_or_default().display().to_string();
        let source = shading.clone() + &fs::read_to_string(path)?;
        sources.push((Way::ByHand(name), source));
    }
    Ok(sources)
}

/// A pipeline that fetches from `layouts` natively, but only the attributes that the mesh reads.
fn pipeline(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    layouts: &[Layout<'_>],
    mesh: &Mesh,
) -> wgpu::RenderPipeline {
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
    let vertex = wgpu::VertexState {
        module,
        entry_point: None,
        compilation_options: wgpu::PipelineCompilationOptions::default(),
        buffers: &buffers.collect::<Vec<_>>(),
    };
    gpu.pipeline(None, vertex)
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

fn bind(gpu: &Gpu, pipeline: &wgpu::RenderPipeline, buffers: &[wgpu::Buffer]) -> wgpu::BindGroup {
    let entries = (0..).zip(buffers).map(|(binding, buffer)| {
        let resource = buffer.as_entire_binding();
        wgpu::BindGroupEntry { binding, resource }
    });
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &entries.collect::<Vec<_>>(),
    })
}
