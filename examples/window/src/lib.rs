//! A renderer that pulls its vertices from storage buffers where the device has them, and from
//! textures where it does not. `main.rs` shows it in a window, and `web.rs` on a canvas.

mod shape;
#[cfg(target_family = "wasm")]
mod web;

use shape::{Petal, Vertex};
use vertex_pull::wgpu_31::{Bindings, Program};
use vertex_pull::{Fetch, Shader, pull_shader};

const STORAGE: Shader = pull_shader!("flower.wgsl");
const TEXTURE: Shader = pull_shader!("flower.wgsl", fetch = texture);
const NATIVE: Shader = pull_shader!("flower.wgsl", fetch = native);

pub type Error = Box<dyn std::error::Error>;

pub struct Renderer {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    program: Program,
    pipeline: wgpu::RenderPipeline,
    bindings: Bindings,
    frame: wgpu::Buffer,
}

impl Renderer {
    /// With `native` it draws the same picture from vertex buffers, for comparison.
    ///
    /// # Errors
    ///
    /// If no adapter can draw to `surface`.
    pub async fn new(
        instance: &wgpu::Instance,
        surface: wgpu::Surface<'static>,
        (width, height): (u32, u32),
        native: bool,
    ) -> Result<Self, Error> {
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await?;
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await?;
        let config = surface.get_default_config(&adapter, width.max(1), height.max(1));
        let mut config = config.ok_or("the adapter cannot draw to this surface")?;
        // The shader's colours are already encoded.
        config.format = config.format.remove_srgb_suffix();
        surface.configure(&device, &config);

        // This is the only place that knows of the three fetches.
        let program = Program::builder(&device, if native { &NATIVE } else { &STORAGE })
            .fallback(&TEXTURE)
            .downlevel(adapter.get_downlevel_capabilities().flags)
            .build()?;
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(program.pipeline_layout()),
            vertex: program.vertex_state(),
            fragment: Some(program.fragment_state(&[Some(config.format.into())])),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: wgpu::MultisampleState::default(),
            multiview_mask: None,
            cache: None,
        });

        let frame = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("frame"),
            size: 16,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let entry = wgpu::BindGroupEntry {
            binding: 0,
            resource: frame.as_entire_binding(),
        };
        let outline = program.upload(&queue, 0, &shape::outline())?;
        let petals = program.upload(&queue, 1, &shape::petals())?;
        let bindings = program
            .bindings()
            .buffers(&[outline.slice(..), petals.slice(..)])
            .group(0, &[entry])
            .build()?;
        Ok(Self {
            surface,
            config,
            device,
            queue,
            program,
            pipeline,
            bindings,
            frame,
        })
    }

    /// The fetch that the device allowed.
    #[must_use]
    pub fn fetch(&self) -> Fetch {
        self.program.fetch()
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        (self.config.width, self.config.height) = (width.max(1), height.max(1));
        self.surface.configure(&self.device, &self.config);
    }

    pub fn draw(&self, seconds: f32) {
        let target = match self.surface.get_current_texture() {
            wgpu::CurrentSurfaceTexture::Success(target)
            | wgpu::CurrentSurfaceTexture::Suboptimal(target) => target,
            wgpu::CurrentSurfaceTexture::Outdated => {
                return self.surface.configure(&self.device, &self.config);
            }
            _ => return,
        };
        #[expect(clippy::cast_precision_loss, reason = "no screen is that large")]
        let aspect = self.config.width as f32 / self.config.height as f32;
        (self.queue).write_buffer(&self.frame, 0, bytemuck::bytes_of(&[seconds, aspect]));

        let mut encoder =
            (self.device).create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &(target.texture).create_view(&wgpu::TextureViewDescriptor::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        self.bindings.set(&mut pass);
        pass.draw(0..shape::VERTICES.into(), 0..shape::PETALS.into());
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.queue.present(target);
    }
}
