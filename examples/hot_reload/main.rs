//! Reloads a shader at run time, and keeps the last good pipeline while the file has an error.
//!
//! ```text
//! cargo run --example hot_reload --features compile            # edits a copy of triangle.wgsl by itself
//! cargo run --example hot_reload --features compile -- watch   # redraws whenever you save triangle.wgsl
//! ```

#[path = "../studio/mod.rs"]
mod studio;

use std::path::Path;
use std::process::{self, ExitCode};
use std::time::Duration;
use std::{env, fs, thread};

use studio::{Canvas, Picture, Result};
use vertex_pull::packed::Unorm8x4;
use vertex_pull::wgpu_31::{Bindings, Program, Vertices};
use vertex_pull::{VertexLayout, pull_shader};

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, VertexLayout)]
struct Vertex {
    position: [f32; 2],
    color: Unorm8x4,
}

pull_shader!(mod triangle = "triangle.wgsl");

/// All that depends on the shader's text. It is replaced whole, or not at all.
struct Loaded {
    pipeline: triangle::wgpu_31::Pipeline,
    mesh: Bindings,
}

impl Loaded {
    fn new(canvas: &Canvas<'_>, root: &Path) -> Result<Self> {
        let compiled = triangle::reload_from(root)?;
        let gpu = canvas.gpu;
        let program = Program::new(&gpu.device, &compiled.shader())?;
        let pipeline = canvas.pipeline(triangle::wgpu_31::pipeline(&program, &gpu.queue))?;
        let vertex = &Vertices::new(&program, &gpu.queue, &corners())?;
        let mesh = triangle::wgpu_31::Buffers { vertex }.bind(&program)?;
        Ok(Self { pipeline, mesh })
    }

    fn draw(&self, canvas: &Canvas<'_>) -> Result<Picture> {
        canvas.draw(|pass| Ok(self.pipeline.begin(pass, ()).draw(&self.mesh, .., ..)?))
    }
}

struct Reloader<'a> {
    canvas: &'a Canvas<'a>,
    /// The folder that the module's `FILES` are under.
    root: &'a Path,
    /// The text that was last tried, good or not.
    seen: String,
    good: Loaded,
}

impl<'a> Reloader<'a> {
    fn new(canvas: &'a Canvas<'a>, root: &'a Path) -> Result<Self> {
        Ok(Self {
            canvas,
            root,
            good: Loaded::new(canvas, root)?,
            seen: fs::read_to_string(root.join(triangle::FILES[0]))?,
        })
    }

    /// Tries the file if it has changed, and says whether there is a new pipeline.
    fn poll(&mut self) -> bool {
        // Some editors remove a file for a moment as they save it.
        match fs::read_to_string(self.root.join(triangle::FILES[0])) {
            Ok(wgsl) if wgsl != self.seen => self.seen = wgsl,
            _ => return false,
        }
        let loaded = Loaded::new(self.canvas, self.root);
        (loaded.map(|loaded| self.good = loaded))
            .inspect_err(|error| println!("{error}\nKeeping the last good pipeline."))
            .is_ok()
    }
}

fn corners() -> [Vertex; 3] {
    let corners = [
        ([-0.8, -0.8], [1.0, 0.0, 0.0, 1.0]),
        ([0.8, -0.8], [0.0, 1.0, 0.0, 1.0]),
        ([0.0, 0.8], [0.0, 0.0, 1.0, 1.0]),
    ];
    corners.map(|(position, color)| Vertex {
        position,
        color: color.into(),
    })
}

fn main() -> ExitCode {
    studio::run(|gpu| {
        let canvas = Canvas::plain(gpu, 256, 256);
        if env::args_os().any(|it| it == "watch") {
            return watch(&canvas, Path::new(env!("CARGO_MANIFEST_DIR")));
        }
        let copy = env::temp_dir().join(format!("triangle-{}", process::id()));
        fs::create_dir_all(copy.join("examples/hot_reload"))?;
        let outcome = rehearse(&canvas, &copy);
        fs::remove_dir_all(copy)?;
        outcome
    })
}

fn watch(canvas: &Canvas<'_>, root: &Path) -> Result {
    let mut reloader = Reloader::new(canvas, root)?;
    loop {
        reloader.good.draw(canvas)?.save("hot_reload.png")?;
        while !reloader.poll() {
            thread::sleep(Duration::from_millis(100));
        }
    }
}

/// Saves some mistakes and then a good edit, as a person would.
fn rehearse(canvas: &Canvas<'_>, root: &Path) -> Result {
    let path = &root.join(triangle::FILES[0]);
    let original = include_str!("triangle.wgsl");
    fs::write(path, original)?;
    let mut reloader = Reloader::new(canvas, root)?;
    let first = reloader.good.draw(canvas)?;
    let edits = [
        ("in.color;", "in.colour;", false),
        ("@location(1) color", "@location(2) color", false),
        ("in.color;", "in.color * tint;", false),
        ("in.color;", "in.color.bgra;", true),
    ];
    for (old, new, is_good) in edits {
        println!("\n== {old} becomes {new}");
        fs::write(path, original.replace(old, new))?;
        let took = reloader.poll();
        let changed = reloader.good.draw(canvas)?.pixels != first.pixels;
        println!(
            "The picture {}.",
            if changed { "changed" } else { "stayed" }
        );
        if (took, changed) != (is_good, is_good) {
            return Err("only a good edit should change the picture".into());
        }
    }
    Ok(())
}
