//! A device of the version that includes this file, and the pixels of one pass on it.

use std::sync::{LazyLock, mpsc};

use pollster::block_on;

use super::glue::{Pipeline, PipelineBuilder, Program};
use super::wgpu;
use crate::scene::Picture;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(super) struct Gpu {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
}

pub(super) fn points<M>(builder: PipelineBuilder<'_, M>) -> Pipeline<M> {
    let builder = builder.topology(wgpu::PrimitiveTopology::PointList);
    builder.targets([FORMAT]).build().unwrap()
}

impl Gpu {
    pub(super) fn new() -> Self {
        Self::with(wgpu::Limits::default())
    }

    pub(super) fn with(required_limits: wgpu::Limits) -> Self {
        static ADAPTER: LazyLock<wgpu::Adapter> = LazyLock::new(|| {
            let instance = wgpu::Instance::default();
            block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default()))
                .expect("no Vulkan driver. On Debian, install mesa-vulkan-drivers libvulkan1")
        });
        let (device, queue) = block_on(ADAPTER.request_device(&wgpu::DeviceDescriptor {
            required_limits,
            ..Default::default()
        }))
        .expect("the adapter has these limits");
        Self { device, queue }
    }

    pub(super) fn pipeline(&self, program: &Program) -> wgpu::RenderPipeline {
        let targets = [Some(FORMAT.into())];
        let descriptor = wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(program.pipeline_layout()),
            vertex: program.vertex_state(),
            fragment: Some(program.fragment_state(&targets)),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::PointList,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: wgpu::MultisampleState::default(),
            multiview_mask: None,
            cache: None,
        };
        self.device.create_render_pipeline(&descriptor)
    }

    pub(super) fn bundle_encoder(&self) -> wgpu::RenderBundleEncoder<'_> {
        let descriptor = wgpu::RenderBundleEncoderDescriptor {
            color_formats: &[Some(FORMAT)],
            sample_count: 1,
            ..Default::default()
        };
        self.device.create_render_bundle_encoder(&descriptor)
    }

    /// The pass is `'static`, as egui's is: it outlives whatever is set on it.
    pub(super) fn render(&self, draw: impl FnOnce(&mut wgpu::RenderPass<'static>)) -> Picture {
        const PITCH: u32 = wgpu::COPY_BYTES_PER_ROW_ALIGNMENT;
        let Self { device, queue } = self;
        let target = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width: 4,
                height: 2,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (2 * PITCH).into(),
            usage: wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });

        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&wgpu::TextureViewDescriptor::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations::default(),
            })],
            ..Default::default()
        });
        draw(&mut pass.forget_lifetime());
        let destination = wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout: wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(PITCH),
                ..Default::default()
            },
        };
        encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());
        queue.submit([encoder.finish()]);

        let (sender, picture) = mpsc::channel();
        wgpu::util::DownloadBuffer::read_buffer(device, queue, &buffer.slice(..), move |bytes| {
            let bytes = bytes.expect("the buffer maps");
            let rows = [0, PITCH as usize].map(|at| *bytemuck::from_bytes(&bytes[at..][..16]));
            sender.send(rows).expect("the test waits");
        });
        let wait = wgpu::PollType::wait_indefinitely();
        device.poll(wait).expect("the device finishes");
        picture.recv().expect("the callback runs")
    }
}
