//! The renderer as a JavaScript class, for `web/index.html`.

use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::{Error, Renderer};

#[wasm_bindgen]
pub struct Forest(Renderer);

#[wasm_bindgen]
impl Forest {
    /// Takes WebGPU if the browser has it, and WebGL2 if not.
    pub async fn open(canvas: web_sys::HtmlCanvasElement, native: bool) -> Result<Self, JsError> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        let instance = wgpu::util::new_instance_with_webgpu_detection(descriptor).await;
        let size = (canvas.width(), canvas.height());
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas))?;
        let renderer = Renderer::new(&instance, surface, size, native).await;
        renderer.map(Self).map_err(|error| to_js(&error))
    }

    pub fn describe(&self) -> String {
        self.0.describe()
    }

    pub fn draw(&mut self, seconds: f32) -> Result<(), JsError> {
        self.0.draw(seconds).map_err(|error| to_js(&error))
    }
}

fn to_js(error: &Error) -> JsError {
    JsError::new(&error.to_string())
}
