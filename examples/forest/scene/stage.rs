//! The passes of a frame, with their targets and their groups.

use vertex_pull::Shader;
use vertex_pull::wgpu_31::{Pipeline, PipelineBuilder, Program, Uniform};
use wgpu::{TextureFormat, TextureUsages, TextureView};

use super::forest::wgpu_31::{BindGroup0, BindGroup1, Group0, Group1};
use super::forest::{self, Viewpoint};
use super::{Camera, Result};

const DEPTH: TextureFormat = TextureFormat::Depth32Float;
const SAMPLES: u32 = 4;

pub(crate) struct Stage {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    format: TextureFormat,
    /// The camera's and the sun's.
    viewpoints: [Uniform<Viewpoint>; 2],
    pub(crate) camera: BindGroup0,
    pub(crate) sun: BindGroup0,
    pub(crate) shadows: BindGroup1,
    shadow_map: TextureView,
    color: TextureView,
    depth: TextureView,
    sky: forest::sky::wgpu_31::Pipeline,
}

impl Stage {
    /// For targets of this format and size. The shader encodes its colours, so the format is not sRGB.
    pub(crate) fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: TextureFormat,
        size: [u32; 2],
    ) -> Result<Self> {
        let viewpoints = [
            Uniform::with_capacity(device, 1)?,
            Uniform::with_capacity(device, 1)?,
        ];
        let [camera, sun] = viewpoints
            .each_ref()
            .map(|view| Group0 { view }.create(device));
        let shadow_map = attachment(device, DEPTH, [2048; 2], 1);
        let shadows = Group1 {
            shadow_map: &shadow_map,
            shadow_sampler: &device.create_sampler(&wgpu::SamplerDescriptor {
                compare: Some(wgpu::CompareFunction::LessEqual),
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
        };
        let sky = Program::new(device, &forest::sky::SHADER)?;
        Ok(Self {
            device: device.clone(),
            queue: queue.clone(),
            format,
            viewpoints,
            camera: camera?,
            sun: sun?,
            shadows: shadows.create(device)?,
            shadow_map,
            color: attachment(device, format, size, SAMPLES),
            depth: attachment(device, DEPTH, size, SAMPLES),
            sky: lit(forest::sky::wgpu_31::pipeline(&sky, queue), format)?,
        })
    }

    pub(crate) fn program(&self, shader: &Shader) -> Result<Program> {
        Ok(Program::new(&self.device, shader)?)
    }

    /// Finishes a pipeline for [`Self::lit_pass`].
    pub(crate) fn lit<M>(&self, builder: PipelineBuilder<'_, M>) -> Result<Pipeline<M>> {
        lit(builder, self.format)
    }

    /// Finishes a pipeline for [`Self::shadow_pass`].
    pub(crate) fn shadow<M>(builder: PipelineBuilder<'_, M>) -> Result<Pipeline<M>> {
        Ok(builder.depth(DEPTH).build()?)
    }

    /// Starts a frame.
    pub(crate) fn begin(&self, camera: &Camera) -> wgpu::CommandEncoder {
        self.viewpoints[0].write(&self.queue, &camera.viewpoint());
        self.viewpoints[1].write(&self.queue, &camera.sun_viewpoint());
        self.device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor::default())
    }

    pub(crate) fn shadow_pass<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
    ) -> wgpu::RenderPass<'e> {
        encoder.begin_render_pass(&depth_pass(&self.shadow_map))
    }

    /// Runs `draw`, adds the sky behind, and submits the frame.
    pub(crate) fn lit_pass(
        &mut self,
        mut encoder: wgpu::CommandEncoder,
        target: &TextureView,
        draw: impl FnOnce(&Self, &mut wgpu::RenderPass<'_>) -> Result,
    ) -> Result {
        if self.color.texture().size() != target.texture().size() {
            let size = [target.texture().width(), target.texture().height()];
            self.color = attachment(&self.device, self.format, size, SAMPLES);
            self.depth = attachment(&self.device, DEPTH, size, SAMPLES);
        }
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.color,
                resolve_target: Some(target),
                depth_slice: None,
                ops: cleared_to(wgpu::Color::TRANSPARENT),
            })],
            ..depth_pass(&self.depth)
        });
        draw(self, &mut pass)?;
        self.sky.begin(&mut pass, &self.camera).draw((), 0..3, ..)?;
        drop(pass);
        self.queue.submit([encoder.finish()]);
        Ok(())
    }
}

fn lit<M>(builder: PipelineBuilder<'_, M>, format: TextureFormat) -> Result<Pipeline<M>> {
    let builder = builder.targets([format]).depth(DEPTH);
    Ok(builder
        .descriptor(|it| it.multisample.count = SAMPLES)
        .build()?)
}

fn attachment(
    device: &wgpu::Device,
    format: TextureFormat,
    [width, height]: [u32; 2],
    sample_count: u32,
) -> TextureView {
    let mut usage = TextureUsages::RENDER_ATTACHMENT;
    usage.set(TextureUsages::TEXTURE_BINDING, sample_count == 1);
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width,
            height,
            ..Default::default()
        },
        dimension: wgpu::TextureDimension::D2,
        format,
        sample_count,
        mip_level_count: 1,
        usage,
        texture_binding_view_dimension: None,
        view_formats: &[],
    });
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}

fn depth_pass(view: &TextureView) -> wgpu::RenderPassDescriptor<'_> {
    wgpu::RenderPassDescriptor {
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(cleared_to(1.0)),
            stencil_ops: None,
        }),
        ..Default::default()
    }
}

fn cleared_to<V>(value: V) -> wgpu::Operations<V> {
    wgpu::Operations {
        load: wgpu::LoadOp::Clear(value),
        store: wgpu::StoreOp::Store,
    }
}
