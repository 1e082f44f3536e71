//! A target to draw on, with depth and antialiasing.

use vertex_pull::wgpu_31::Program;

use super::Result;
use super::gpu::Gpu;
use super::picture::Picture;

const COLOR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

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

    /// A pipeline that draws a program's triangles here, the nearest in front.
    pub(crate) fn pipeline(&self, program: &Program) -> wgpu::RenderPipeline {
        self.pipeline_for(program, Some(COLOR))
    }

    /// A pipeline for [`Self::draw_depth`], or for the prepass of [`Self::draw_with_prepass`].
    pub(crate) fn depth_pipeline(&self, program: &Program) -> wgpu::RenderPipeline {
        self.pipeline_for(program, None)
    }

    /// [`Self::pipeline`] for a target of another format, or for none.
    pub(crate) fn pipeline_for(
        &self,
        program: &Program,
        format: Option<wgpu::TextureFormat>,
    ) -> wgpu::RenderPipeline {
        let device = &self.gpu.device;
        let targets = [format.map(Into::into)];
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(program.pipeline_layout()),
            vertex: program.vertex_state(),
            fragment: format.map(|_| program.fragment_state(&targets)),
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

    /// Clears the canvas, runs one pass on it and reads it back.
    pub(crate) fn draw(
        &self,
        record: impl FnOnce(&mut wgpu::RenderPass<'_>) -> Result,
    ) -> Result<Picture> {
        self.draw_with_prepass(|_| Ok(()), record)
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
            ..depth_pass(&depth, wgpu::LoadOp::Clear(1.0))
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
        let pass = depth_pass(&depth, wgpu::LoadOp::Clear(1.0));
        self.gpu
            .submit(|encoder| record(&mut encoder.begin_render_pass(&pass)))?;
        Ok(depth)
    }

    /// [`Self::draw`], after a pass that has only the depth buffer.
    pub(crate) fn draw_with_prepass(
        &self,
        prepass: impl FnOnce(&mut wgpu::RenderPass<'_>) -> Result,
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
            ..depth_pass(&depth, wgpu::LoadOp::Load)
        };

        let pitch = (self.width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let size = u64::from(pitch) * u64::from(self.height);
        let bytes = self.gpu.download(size, |encoder, buffer| {
            prepass(&mut encoder.begin_render_pass(&depth_pass(&depth, wgpu::LoadOp::Clear(1.0))))?;
            record(&mut encoder.begin_render_pass(&pass))?;
            let layout = wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(pitch),
                ..Default::default()
            };
            let from = output.texture();
            let to = wgpu::TexelCopyBufferInfo { buffer, layout };
            encoder.copy_texture_to_buffer(from.as_image_copy(), to, from.size());
            Ok(())
        })?;
        let rows = bytes.chunks(pitch as usize);
        let pixels = rows.flat_map(|row| &row.as_chunks().0[..self.width as usize]);
        Ok(Picture {
            width: self.width,
            height: self.height,
            pixels: pixels.copied().collect(),
        })
    }

    fn attachment(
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

fn depth_pass(view: &wgpu::TextureView, load: wgpu::LoadOp<f32>) -> wgpu::RenderPassDescriptor<'_> {
    let store = wgpu::StoreOp::Store;
    wgpu::RenderPassDescriptor {
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load, store }),
            stencil_ops: None,
        }),
        ..Default::default()
    }
}

/// Keeps the nearest triangle.
fn depth_state() -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(true),
        depth_compare: Some(wgpu::CompareFunction::LessEqual),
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
