//! Gives a device work, and reads the results back.

use wgpu::util::DeviceExt;
use wgpu::{BufferUsages, TextureUsages};

use crate::{Gpu, texture_descriptor, version::mapped_bytes};

impl Gpu {
    /// A buffer that holds `contents`, padded to a multiple of 4 bytes.
    #[must_use]
    pub fn buffer(&self, contents: &[u8], usage: BufferUsages) -> wgpu::Buffer {
        self.device
            .create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents,
                usage,
            })
    }

    /// Compiles WGSL.
    #[must_use]
    pub fn module(&self, wgsl: &str) -> wgpu::ShaderModule {
        self.device
            .create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(wgsl.into()),
            })
    }

    /// A pipeline of `vertex` and the entry point `fragment` of the same module.
    #[must_use]
    pub fn pipeline(
        &self,
        layout: Option<&wgpu::PipelineLayout>,
        vertex: wgpu::VertexState<'_>,
        fragment: Option<&str>,
        target: wgpu::TextureFormat,
        topology: wgpu::PrimitiveTopology,
    ) -> wgpu::RenderPipeline {
        self.device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: None,
                layout,
                fragment: Some(wgpu::FragmentState {
                    module: vertex.module,
                    entry_point: fragment,
                    compilation_options: vertex.compilation_options.clone(),
                    targets: &[Some(target.into())],
                }),
                vertex,
                primitive: wgpu::PrimitiveState {
                    topology,
                    ..Default::default()
                },
                depth_stencil: None,
                multisample: wgpu::MultisampleState::default(),
                multiview_mask: None,
                cache: None,
            })
    }

    /// The bytes of a buffer that has `COPY_SRC`, once all submitted work is done.
    #[must_use]
    pub fn read_buffer(&self, buffer: &wgpu::Buffer) -> Vec<u8> {
        self.download(buffer.size(), |encoder, staging| {
            encoder.copy_buffer_to_buffer(buffer, 0, staging, 0, None);
        })
    }

    /// A texture of zeroes, to draw on and to read.
    #[must_use]
    pub fn target(&self, format: wgpu::TextureFormat, [width, height]: [u32; 2]) -> wgpu::Texture {
        self.device.create_texture(&texture_descriptor! {
            label: None,
            size: wgpu::Extent3d {
                width,
                height,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
            view_formats: &[],
        })
    }

    /// Runs one render pass on a target cleared to `clear`, and gives its texels row by row.
    pub fn render(
        &self,
        format: wgpu::TextureFormat,
        size: [u32; 2],
        clear: wgpu::Color,
        draw: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) -> Vec<u8> {
        let target = self.target(format, size);
        self.submit(|encoder| {
            draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &target.create_view(&wgpu::TextureViewDescriptor::default()),
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations {
                        load: wgpu::LoadOp::Clear(clear),
                        store: wgpu::StoreOp::Store,
                    },
                })],
                ..Default::default()
            }));
        });
        self.read_texture(&target)
    }

    /// The texels of a [target](Self::target) row by row, once all submitted work is done.
    #[must_use]
    pub fn read_texture(&self, target: &wgpu::Texture) -> Vec<u8> {
        let texel = target
            .format()
            .block_copy_size(None)
            .expect("a colour format");
        let row = target.width() * texel;
        let pitch = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let padded = self.download((pitch * target.height()).into(), |encoder, staging| {
            let destination = wgpu::TexelCopyBufferInfo {
                buffer: staging,
                layout: wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(pitch),
                    ..Default::default()
                },
            };
            encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());
        });
        let rows = padded.chunks(pitch as usize);
        rows.map(|padded| &padded[..row as usize])
            .collect::<Vec<_>>()
            .concat()
    }

    /// Runs one compute pass.
    pub fn compute(&self, dispatch: impl FnOnce(&mut wgpu::ComputePass<'_>)) {
        self.submit(|encoder| {
            dispatch(&mut encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default()));
        });
    }

    fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let descriptor = wgpu::CommandEncoderDescriptor::default();
        let mut encoder = self.device.create_command_encoder(&descriptor);
        record(&mut encoder);
        self.queue.submit([encoder.finish()]);
    }

    fn download(
        &self,
        size: u64,
        fill: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Vec<u8> {
        let staging = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        self.submit(|encoder| fill(encoder, &staging));
        // Another test's poll may be the one that runs the callback, after ours has returned.
        let (sender, mapped) = std::sync::mpsc::channel();
        staging.map_async(wgpu::MapMode::Read, .., move |result| {
            sender.send(result).expect("the reader waits");
        });
        let wait = wgpu::PollType::wait_indefinitely();
        self.device.poll(wait).expect("the device finishes");
        let result = mapped.recv().expect("the callback runs");
        result.expect("the buffer maps");
        mapped_bytes(&staging)
    }
}
