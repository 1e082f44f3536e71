//! A target to draw on, with depth and antialiasing.

use vertex_pull::wgpu_31::{Pipeline, PipelineBuilder, Program};

use super::Result;
use super::gpu::Gpu;
use super::picture::Picture;

pub(crate) const COLOR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
pub(crate) const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub(crate) struct Canvas<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) width: u32,
    pub(crate) height: u32,
    /// 4 smooths the edges, 1 does not.
    pub(crate) samples: u32,
    /// In linear light.
    pub(crate) background: wgpu::Color,
    /// The side of each triangle that is not drawn.
    pub(crate) cull_mode: Option<wgpu::Face>,
}

impl<'a> Canvas<'a> {
    /// A dark canvas of 4 by 3 with smooth edges, as `studio.wgsl` expects.
    pub(crate) fn new(gpu: &'a Gpu) -> Self {
        let background = wgpu::Color {
            r: 0.008,
            g: 0.01,
            b: 0.024,
            a: 1.0,
        };
        Self {
            samples: 4,
            background,
            ..Self::plain(gpu, 800, 600)
        }
    }

    /// A black canvas with one sample for each pixel.
    pub(crate) fn plain(gpu: &'a Gpu, width: u32, height: u32) -> Self {
        Self {
            gpu,
            width,
            height,
            samples: 1,
            background: wgpu::Color::BLACK,
            cull_mode: None,
        }
    }

    /// Finishes a pipeline that draws here, the nearest triangle in front.
    pub(crate) fn pipeline<M>(&self, builder: PipelineBuilder<'_, M>) -> Result<Pipeline<M>> {
        self.depth_pipeline(builder.targets([COLOR]))
    }

    /// [`Self::pipeline`] without its colour target.
    pub(crate) fn depth_pipeline<M>(&self, builder: PipelineBuilder<'_, M>) -> Result<Pipeline<M>> {
        let builder = builder.depth(DEPTH).descriptor(|it| {
            it.primitive.cull_mode = self.cull_mode;
            it.multisample.count = self.samples;
        });
        Ok(builder.build()?)
    }

    /// The same as a plain wgpu pipeline, for a reference that does without the recorder.
    pub(crate) fn plain_pipeline(&self, program: &Program) -> wgpu::RenderPipeline {
        let device = &self.gpu.device;
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(program.pipeline_layout()),
            vertex: program.vertex_state(),
            fragment: Some(program.fragment_state(&[Some(COLOR.into())])),
            primitive: wgpu::PrimitiveState {
                cull_mode: self.cull_mode,
                ..Default::default()
            },
            depth_stencil: Some(depth_state()),
            multisample: wgpu::MultisampleState {
                count: self.samples,
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }

    /// Runs one pass on a new texture of zeros, for a later pass to read.
    pub(crate) fn draw_to_texture(
        &self,
        format: wgpu::TextureFormat,
        record: impl FnOnce(&mut wgpu::RenderPass<'_>) -> Result,
    ) -> Result<wgpu::TextureView> {
        let output = self.attachment(format, self.samples, wgpu::TextureUsages::TEXTURE_BINDING);
        let depth = self.attachment(DEPTH, self.samples, wgpu::TextureUsages::empty());
        let pass = wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &output,
                resolve_target: None,
                depth_slice: None,
                ops: cleared_to(wgpu::Color::TRANSPARENT),
            })],
            ..depth_pass(&depth)
        };
        self.gpu
            .submit(|encoder| record(&mut encoder.begin_render_pass(&pass)))?;
        Ok(output)
    }

    /// Runs one pass on a new depth texture, for a later pass to read.
    pub(crate) fn draw_depth(
        &self,
        record: impl FnOnce(&mut wgpu::RenderPass<'_>) -> Result,
    ) -> Result<wgpu::TextureView> {
        let depth = self.attachment(DEPTH, self.samples, wgpu::TextureUsages::TEXTURE_BINDING);
        let pass = depth_pass(&depth);
        self.gpu
            .submit(|encoder| record(&mut encoder.begin_render_pass(&pass)))?;
        Ok(depth)
    }

    /// Clears the canvas, runs one pass on it and reads it back.
    pub(crate) fn draw(
        &self,
        record: impl FnOnce(&mut wgpu::RenderPass<'_>) -> Result,
    ) -> Result<Picture> {
        let output = self.attachment(COLOR, 1, wgpu::TextureUsages::COPY_SRC);
        let private = wgpu::TextureUsages::empty();
        let multisampled =
            (self.samples > 1).then(|| self.attachment(COLOR, self.samples, private));
        let depth = self.attachment(DEPTH, self.samples, private);
        let pass = wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: multisampled.as_ref().unwrap_or(&output),
                resolve_target: multisampled.is_some().then_some(&output),
                depth_slice: None,
                ops: cleared_to(self.background),
            })],
            ..depth_pass(&depth)
        };
        self.gpu
            .submit(|encoder| record(&mut encoder.begin_render_pass(&pass)))?;
        Picture::read(self.gpu, output.texture())
    }

    pub(crate) fn attachment(
        &self,
        format: wgpu::TextureFormat,
        sample_count: u32,
        usage: wgpu::TextureUsages,
    ) -> wgpu::TextureView {
        let texture = self.gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("canvas"),
            size: wgpu::Extent3d {
                width: self.width,
                height: self.height,
                ..Default::default()
            },
            dimension: wgpu::TextureDimension::D2,
            format,
            sample_count,
            mip_level_count: 1,
            usage: usage | wgpu::TextureUsages::RENDER_ATTACHMENT,
            texture_binding_view_dimension: None,
            view_formats: &[],
        });
        texture.create_view(&wgpu::TextureViewDescriptor::default())
    }
}

fn depth_pass(view: &wgpu::TextureView) -> wgpu::RenderPassDescriptor<'_> {
    wgpu::RenderPassDescriptor {
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(cleared_to(1.0)),
            stencil_ops: None,
        }),
        ..Default::default()
    }
}

/// Keeps the nearest triangle.
pub(crate) fn depth_state() -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(true),
        depth_compare: Some(wgpu::CompareFunction::Less),
        stencil: wgpu::StencilState::default(),
        bias: wgpu::DepthBiasState::default(),
    }
}

fn cleared_to<V>(value: V) -> wgpu::Operations<V> {
    wgpu::Operations {
        load: wgpu::LoadOp::Clear(value),
        store: wgpu::StoreOp::Store,
    }
}
