//! Opens a window and draws the forest until it is closed.

use std::sync::Arc;
use std::time::Instant;

use forest::{Error, Renderer};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

struct App {
    start: Instant,
    shown: Option<Result<(Arc<Window>, Renderer), Error>>,
}

fn main() -> Result<(), Error> {
    let mut app = App {
        start: Instant::now(),
        shown: None,
    };
    EventLoop::new()?.run_app(&mut app)?;
    app.shown.transpose().map(drop)
}

fn open(events: &ActiveEventLoop) -> Result<(Arc<Window>, Renderer), Error> {
    let window =
        Arc::new(events.create_window(Window::default_attributes().with_title("vertex-pull"))?);
    let display = Box::new(events.owned_display_handle());
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(
        display,
    ));
    let surface = instance.create_surface(window.clone())?;
    let size = window.inner_size().into();
    let renderer = pollster::block_on(Renderer::new(&instance, surface, size, false))?;
    Ok((window, renderer))
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.shown.insert(open(events)).is_err() {
            events.exit();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(Ok((window, renderer))) = &mut self.shown else {
            return;
        };
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::Resized(size) => renderer.resize(size.width, size.height),
            WindowEvent::RedrawRequested => {
                window.request_redraw();
                if let Err(error) = renderer.draw(self.start.elapsed().as_secs_f32()) {
                    self.shown = Some(Err(error));
                    events.exit();
                }
            }
            _ => {}
        }
    }
}
