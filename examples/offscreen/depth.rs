//! Passes that only write depth, such as a shadow pass.

use vertex_pull::wgpu_31::Program;

use super::canvas::{DEPTH, cleared_to, depth_state};
use super::{Gpu, Result};

impl Gpu {
    /// A square depth texture to draw into and then read.
    pub(crate) fn depth_map(&self, size: u32) -> wgpu::TextureView {
        self.attachment([size; 2], DEPTH, 1, wgpu::TextureUsages::TEXTURE_BINDING)
    }

    pub(crate) fn depth_pipeline(&self, program: &Program) -> wgpu::RenderPipeline {
        self.device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: None,
                layout: Some(program.pipeline_layout()),
                vertex: program.vertex_state(),
                fragment: None,
                primitive: wgpu::PrimitiveState::default(),
                depth_stencil: Some(depth_state()),
                multisample: wgpu::MultisampleState::default(),
                multiview_mask: None,
                cache: None,
            })
    }

    /// Clears `map` and runs one pass on it.
    pub(crate) fn draw_depth(
        &self,
        map: &wgpu::TextureView,
        record: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) -> Result {
        self.submit(|encoder| {
            record(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                    view: map,
                    depth_ops: Some(cleared_to(1.0)),
                    stencil_ops: None,
                }),
                ..Default::default()
            }));
            Ok(())
        })
    }
}
