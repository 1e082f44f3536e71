//! The device, its render target and its clock.

use std::fmt;

use anyhow::{Context as _, Result};
use benches::timed;
use pollster::block_on;
use vertex_pull::wgpu_31::{Pipeline, Program};
use vertex_pull::{Layout, Options};
use wgpu::PrimitiveTopology::TriangleList;
use wgpu::util::DeviceExt as _;
use wgpu::{BufferUsages, Features, TextureUsages};

/// The width and the height of the target, in pixels.
pub const SIZE: u16 = 256;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Float;

/// A distance in pixels, in clip space.
pub fn clip(pixels: f32) -> f32 {
    pixels * 2.0 / f32::from(SIZE)
}

/// A texture of the size of the target.
pub fn texture(
    device: &wgpu::Device,
    format: wgpu::TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: SIZE.into(),
            height: SIZE.into(),
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    target: wgpu::TextureView,
    timestamps: Option<wgpu::QuerySet>,
}

impl Gpu {
    /// Opens the fastest adapter, or the one that `WGPU_BACKEND` and `WGPU_ADAPTER_NAME` pick.
    pub fn open(required_limits: wgpu::Limits) -> Result<Self> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        // Checking indirect draws on the device would slow down only the native multi-draws.
        descriptor.flags -= wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL;
        let instance = wgpu::Instance::new(descriptor.with_env());
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = block_on(wgpu::util::initialize_adapter_from_env(&instance, None))
            .or_else(|_| block_on(instance.request_adapter(&options)))
            .context("no adapter: docs/performance.md says where to get one")?;
        let required_features = adapter.features() & Features::TIMESTAMP_QUERY;
        let (device, queue) = block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features,
            required_limits,
            ..Default::default()
        }))?;
        let timestamps = (!required_features.is_empty()).then(|| {
            device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count: 2,
            })
        });
        Ok(Self {
            target: texture(
                &device,
                FORMAT,
                TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
            ),
            device,
            queue,
            timestamps,
        })
    }

    pub fn buffer(&self, contents: &[u8], usage: BufferUsages) -> wgpu::Buffer {
        let descriptor = wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        };
        self.device.create_buffer_init(&descriptor)
    }

    /// A buffer to write to.
    pub fn empty_buffer(&self, size: u64, usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    pub fn program(
        &self,
        source: &str,
        layouts: &[Layout<'_>],
        options: &Options,
    ) -> Result<Program> {
        let compiled = vertex_pull::compile(source, layouts, options)?;
        Ok(Program::new(&self.device, &compiled.shader())?)
    }

    /// A pipeline for the recorder, with the state of [`Self::pipeline`].
    pub fn checked_pipeline(&self, program: &Program) -> Result<Pipeline> {
        let builder = program.pipeline(&self.queue).targets([FORMAT]);
        let builder = builder.descriptor(|it| it.primitive.cull_mode = Some(wgpu::Face::Back));
        Ok(builder.build()?)
    }

    /// A pipeline of the user's own, whose draws wgpu checks.
    pub fn own_pipeline(&self, program: &Program) -> wgpu::RenderPipeline {
        let layout = Some(program.pipeline_layout());
        self.pipeline(layout, program.vertex_state(), TriangleList)
    }

    /// A pipeline that pulls, and has no vertex buffers for range checks.
    pub fn unchecked_pipeline(&self, program: &Program) -> wgpu::RenderPipeline {
        let mut vertex = program.vertex_state();
        vertex.buffers = &[];
        self.pipeline(Some(program.pipeline_layout()), vertex, TriangleList)
    }

    /// A pipeline that is made with wgpu alone.
    pub fn plain_pipeline(
        &self,
        source: &str,
        buffers: &[Option<wgpu::VertexBufferLayout<'_>>],
    ) -> wgpu::RenderPipeline {
        let module = self
            .device
            .create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(source.into()),
            });
        let vertex = wgpu::VertexState {
            module: &module,
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            buffers,
        };
        self.pipeline(None, vertex, TriangleList)
    }

    /// Group 0 of a [`Self::plain_pipeline`], with a binding for each buffer.
    pub fn bind(
        &self,
        pipeline: &wgpu::RenderPipeline,
        buffers: &[wgpu::Buffer],
    ) -> wgpu::BindGroup {
        let entries = (0..).zip(buffers).map(|(binding, buffer)| {
            let resource = buffer.as_entire_binding();
            wgpu::BindGroupEntry { binding, resource }
        });
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &entries.collect::<Vec<_>>(),
        })
    }

    /// A pipeline that culls back faces. The fragment stage is in the module of `vertex`.
    pub fn pipeline(
        &self,
        layout: Option<&wgpu::PipelineLayout>,
        vertex: wgpu::VertexState<'_>,
        topology: wgpu::PrimitiveTopology,
    ) -> wgpu::RenderPipeline {
        let descriptor = wgpu::RenderPipelineDescriptor {
            label: None,
            layout,
            fragment: Some(wgpu::FragmentState {
                module: vertex.module,
                entry_point: None,
                compilation_options: wgpu::PipelineCompilationOptions::default(),
                targets: &[Some(FORMAT.into())],
            }),
            vertex,
            primitive: wgpu::PrimitiveState {
                topology,
                cull_mode: Some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: None,
            multisample: wgpu::MultisampleState::default(),
            multiview_mask: None,
            cache: None,
        };
        self.device.create_render_pipeline(&descriptor)
    }

    /// Records one pass, between the two timestamps.
    pub fn record(
        &self,
        draw: impl FnOnce(&mut wgpu::RenderPass<'_>) -> Result<()>,
    ) -> Result<wgpu::CommandBuffer> {
        let timestamps = self.timestamps.as_ref();
        self.encode(|encoder| {
            draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &self.target,
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations::default(),
                })],
                timestamp_writes: timestamps.map(|query_set| wgpu::RenderPassTimestampWrites {
                    query_set,
                    beginning_of_pass_write_index: Some(0),
                    end_of_pass_write_index: Some(1),
                }),
                ..Default::default()
            }))
        })
    }

    /// Runs a recorded pass, and returns its milliseconds.
    pub fn run(&self, pass: wgpu::CommandBuffer) -> Result<f64> {
        let (finished, waited) = timed(|| self.finish([pass]));
        finished?;
        let Some(timestamps) = &self.timestamps else {
            return Ok(waited);
        };
        let resolved = self.buffer(
            &[0; 16],
            BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC,
        );
        let ticks: Vec<u64> = self.download(16, |encoder, staging| {
            encoder.resolve_query_set(timestamps, 0..2, &resolved, 0);
            encoder.copy_buffer_to_buffer(&resolved, 0, staging, 0, None);
        })?;
        #[expect(clippy::cast_precision_loss, reason = "a pass is short")]
        let ticks = ticks[1].saturating_sub(ticks[0]) as f64;
        Ok(ticks * f64::from(self.queue.get_timestamp_period()) / 1e6)
    }

    /// Submits `commands` after the writes to the queue, and waits for both.
    pub fn finish(&self, commands: impl IntoIterator<Item = wgpu::CommandBuffer>) -> Result<()> {
        self.queue.submit(commands);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(())
    }

    /// What the last pass drew.
    pub fn image(&self) -> Result<Vec<[f32; 4]>> {
        let texture = self.target.texture();
        let row = u32::from(SIZE) * 16;
        self.download(u64::from(row) * u64::from(SIZE), |encoder, staging| {
            let destination = wgpu::TexelCopyBufferInfo {
                buffer: staging,
                layout: wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(row),
                    ..Default::default()
                },
            };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        })
    }

    fn encode(
        &self,
        record: impl FnOnce(&mut wgpu::CommandEncoder) -> Result<()>,
    ) -> Result<wgpu::CommandBuffer> {
        let descriptor = wgpu::CommandEncoderDescriptor::default();
        let mut encoder = self.device.create_command_encoder(&descriptor);
        record(&mut encoder)?;
        Ok(encoder.finish())
    }

    fn download<T: bytemuck::Pod>(
        &self,
        size: u64,
        fill: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Result<Vec<T>> {
        let staging = self.empty_buffer(size, BufferUsages::MAP_READ);
        let commands = self.encode(|encoder| {
            fill(encoder, &staging);
            Ok(())
        })?;
        self.queue.submit([commands]);
        staging.map_async(wgpu::MapMode::Read, .., drop);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        let bytes = staging.get_mapped_range(..)?;
        let values = bytes.chunks_exact(size_of::<T>());
        Ok(values.map(bytemuck::pod_read_unaligned).collect())
    }
}

impl fmt::Display for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let info = self.device.adapter_info();
        let clock = match self.timestamps {
            Some(_) => "timestamp queries",
            None => "the wall clock",
        };
        let name = info.name;
        let backend = info.backend;
        let driver = info.driver_info;
        write!(f, "{name} ({backend}, {driver}), timed by {clock}")
    }
}
