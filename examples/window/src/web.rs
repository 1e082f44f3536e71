//! The renderer as a JavaScript class, for `web/index.html`.

use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::Renderer;

#[wasm_bindgen]
pub struct Flower(Renderer);

#[wasm_bindgen]
impl Flower {
    /// Takes WebGPU if the browser has it, and WebGL2 if not.
    pub async fn open(canvas: web_sys::HtmlCanvasElement, native: bool) -> Result<Self, JsError> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        let instance = wgpu::util::new_instance_with_webgpu_detection(descriptor).await;
        let size = (canvas.width(), canvas.height());
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas))?;
        let renderer = Renderer::new(&instance, surface, size, native).await;
        renderer
            .map(Self)
            .map_err(|error| JsError::new(&error.to_string()))
    }

    pub fn describe(&self) -> String {
        let backend = self.0.device.adapter_info().backend;
        format!("Backend::{backend:?}, Fetch::{:?}", self.0.fetch())
    }

    pub fn draw(&self, seconds: f32) {
        self.0.draw(seconds);
    }
}
