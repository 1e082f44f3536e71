//! The forest of `examples/forest`, on a surface. `main.rs` shows it in a window, and `web.rs` on a
//! canvas.

#[path = "../../forest/scene/mod.rs"]
mod scene;
#[cfg(target_family = "wasm")]
mod web;

use scene::{Camera, Forest, Stage};
use vertex_pull::Fetch;

pub type Error = Box<dyn std::error::Error>;

pub struct Renderer {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    stage: Stage,
    /// `None` draws the reference.
    forest: Option<Forest>,
}

impl Renderer {
    /// With `native` it draws the same picture from vertex buffers, slowly, for comparison.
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

        let stage = Stage::new(
            &device,
            &queue,
            config.format,
            [config.width, config.height],
        )?;
        let forest = (!native).then(|| Forest::new(&stage)).transpose()?;
        Ok(Self {
            surface,
            config,
            stage,
            forest,
        })
    }

    /// The fetch that the device allowed, and where the trees are culled.
    #[must_use]
    pub fn describe(&self) -> String {
        let backend = self.stage.device.adapter_info().backend;
        let forest = self.forest.as_ref();
        let fetch = forest.map_or(Fetch::Native, |it| it.fetch);
        let culling = match forest.map(|it| it.trees.seen.indirect_args()) {
            Some(Some(_)) => "culled on the device",
            Some(None) => "culled on the CPU",
            None => "not culled",
        };
        format!("Backend::{backend:?}, Fetch::{fetch:?}, {culling}")
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        (self.config.width, self.config.height) = (width.max(1), height.max(1));
        self.surface.configure(&self.stage.device, &self.config);
    }

    /// Draws the flight at this time, with the tiles that have arrived.
    ///
    /// # Errors
    ///
    /// If a tile cannot be loaded, or the device is out of memory or lost.
    pub fn draw(&mut self, seconds: f32) -> Result<(), Error> {
        let target = match self.surface.get_current_texture() {
            wgpu::CurrentSurfaceTexture::Success(target)
            | wgpu::CurrentSurfaceTexture::Suboptimal(target) => target,
            wgpu::CurrentSurfaceTexture::Outdated => {
                self.surface.configure(&self.stage.device, &self.config);
                return Ok(());
            }
            _ => return Ok(()),
        };
        #[expect(clippy::cast_precision_loss, reason = "no screen is that large")]
        let aspect = self.config.width as f32 / self.config.height as f32;
        let camera = Camera::at(seconds, aspect);
        let view = (target.texture).create_view(&wgpu::TextureViewDescriptor::default());
        if let Some(forest) = &mut self.forest {
            forest.stream(&self.stage, &camera)?;
            forest.draw(&mut self.stage, &camera, &view)?;
        } else {
            scene::reference::draw(&mut self.stage, &camera, &view)?;
        }
        self.stage.queue.present(target);
        Ok(())
    }
}
