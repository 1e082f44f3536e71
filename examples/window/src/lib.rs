//! A renderer that draws a pool of meshes, from storage buffers where the device has them, and from
//! textures where it does not. `main.rs` shows it in a window, and `web.rs` on a canvas.

mod shape;
#[cfg(target_family = "wasm")]
mod web;

use shape::{Fixed, Half, Petal, Vertex};
use vertex_pull::wgpu_31::{Bindings, BindingsBuilder, Pool, Program, Vertices};
use vertex_pull::{Fetch, Packed, Shader, pull_shader};

const POOLED: Shader = pull_shader!(
    "flower.wgsl",
    buffers = [pool(Vertex, Half, Packed<Fixed>), per_mesh(Petal)],
    fallback = texture,
);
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
    geometry: Geometry,
    frame: wgpu::Buffer,
}

enum Geometry {
    Pool(Box<Pool>),
    /// For comparison: this many corners of triangles, in vertex buffers of floats.
    Corners(u32),
}

type Loaded<'a> = Result<(Geometry, BindingsBuilder<'a>), Error>;

fn load_pool<'a>(program: &'a Program, queue: &wgpu::Queue) -> Loaded<'a> {
    let mut pool = Pool::new(program, 0)?;
    // No mesh is removed, so their ids count up from 0, as the petals do.
    for petal in 0..shape::PETALS {
        shape::insert(&mut pool, queue, petal)?;
    }
    let petals = Vertices::for_slot(program, queue, 1, &shape::petals())?;
    let bindings = program
        .bindings()
        .buffers(&[pool.slice(), petals.slice(..)]);
    Ok((Geometry::Pool(Box::new(pool)), bindings))
}

fn load_native<'a>(program: &'a Program, queue: &wgpu::Queue) -> Loaded<'a> {
    let corners = (0..).zip(shape::petals()).flat_map(|(number, petal)| {
        let outline = shape::outline(number);
        let indices = shape::indices().into_iter();
        indices.map(move |index| (outline[index as usize], petal))
    });
    let (vertices, petals): (Vec<_>, Vec<_>) = corners.unzip();
    let geometry = Geometry::Corners(vertices.len().try_into()?);
    let vertices = Vertices::for_slot(program, queue, 0, &vertices)?;
    let petals = Vertices::for_slot(program, queue, 1, &petals)?;
    let bindings = program
        .bindings()
        .buffers(&[vertices.slice(..), petals.slice(..)]);
    Ok((geometry, bindings))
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

        let program = Program::builder(&device, if native { &NATIVE } else { &POOLED })
            .downlevel(adapter.get_downlevel_capabilities().flags)
            .build()?;
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(program.pipeline_layout()),
            vertex: program.vertex_state(),
            fragment: Some(program.fragment_state(&[Some(config.format.into())])),
            primitive: wgpu::PrimitiveState::default(),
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
        let load = if native { load_native } else { load_pool };
        let (geometry, bindings) = load(&program, &queue)?;
        let bindings = bindings.group(0, &[entry]).build()?;
        Ok(Self {
            surface,
            config,
            device,
            queue,
            program,
            pipeline,
            bindings,
            geometry,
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
        match &self.geometry {
            Geometry::Pool(pool) => {
                pool.set_indices(&mut pass);
                pass.draw_indexed(pool.all(), 0, 0..1);
            }
            Geometry::Corners(count) => pass.draw(0..*count, 0..1),
        }
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.queue.present(target);
    }
}
