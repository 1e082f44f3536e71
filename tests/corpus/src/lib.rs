//! Other people's shaders, for tests and build scripts.
//!
//! They are read from their crates in cargo's registry folder, and fetched when they are missing.
//! They are under their authors' licences: commit none of their text, and no snapshot of it.
//!
//! Two files are left out, because naga rejects them: a template of spottedcat's, and a ray tracing
//! kernel of kiss3d's. `cargo run -p corpus --example census` counts the rest.

#![expect(clippy::missing_panics_doc, reason = "a panic is how a test fails")]

mod crates;
mod entry;
mod registry;
mod wesl;

use std::sync::LazyLock;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use vertex_pull_codegen::Options;

pub use entry::{Buffer, VertexEntry};

/// A module that naga accepts, put together as its crate does.
#[derive(Debug)]
pub struct Shader {
    /// The crate and the path in it, such as `pixels/shaders/scale.wgsl`.
    pub name: String,
    /// The text. That of a lone file is as it was saved.
    pub wgsl: String,
    /// The vertex entry points.
    pub vertex_entries: Vec<VertexEntry>,
    /// The names of the fragment entry points.
    pub fragment_entries: Vec<String>,
    /// The names of the compute entry points.
    pub compute_entries: Vec<String>,
    /// Whether its bindings leave none of the four bind groups free.
    pub uses_all_groups: bool,
}

impl Shader {
    /// The fewest options that make a pipeline of these stages.
    pub fn options(&self, vertex: &VertexEntry, fragment: Option<&str>) -> Options {
        let mut options = Options::new().label(&self.name).entry(&vertex.name);
        if self.uses_all_groups {
            options = options.group(0);
        }
        match fragment {
            Some(name) => options.fragment(name),
            None => options.no_fragment(),
        }
    }
}

/// A file with an entry point, of which no valid module could be made.
#[derive(Debug)]
pub struct LeftOut {
    /// The crate and the path in it.
    pub name: String,
    /// What naga has against it.
    pub reason: String,
}

static CORPUS: LazyLock<(Vec<Shader>, Vec<LeftOut>)> = LazyLock::new(|| {
    // Unoptimised naga needs more stack for these than a test's thread has.
    let thread = std::thread::Builder::new().stack_size(64 << 20);
    let thread = thread.spawn(load).expect("a thread starts");
    thread.join().expect("the corpus loads")
});

/// Every module that has an entry point, in a fixed order.
#[must_use]
pub fn shaders() -> &'static [Shader] {
    &CORPUS.0
}

/// The module with this [`Shader::name`].
#[must_use]
pub fn shader(name: &str) -> &'static Shader {
    let found = shaders().iter().find(|shader| shader.name == name);
    found.unwrap_or_else(|| panic!("the corpus has no `{name}`"))
}

/// The files that [`shaders`] does without.
#[must_use]
pub fn left_out() -> &'static [LeftOut] {
    &CORPUS.1
}

fn load() -> (Vec<Shader>, Vec<LeftOut>) {
    let mut shaders = Vec::new();
    let mut left_out = Vec::new();
    for (name, wgsl) in crates::modules() {
        match validate(&wgsl) {
            Ok(module) => {
                let of = |stage| module.entry_points.iter().filter(move |e| e.stage == stage);
                let names = |stage| of(stage).map(|entry| entry.name.clone()).collect();
                let vertex_entries = of(naga::ShaderStage::Vertex);
                shaders.push(Shader {
                    name,
                    wgsl,
                    vertex_entries: (vertex_entries.map(|e| VertexEntry::new(&module, e)))
                        .collect(),
                    fragment_entries: names(naga::ShaderStage::Fragment),
                    compute_entries: names(naga::ShaderStage::Compute),
                    uses_all_groups: (0..4).all(|group| {
                        let mut globals = module.global_variables.iter();
                        globals.any(|(_, g)| g.binding.is_some_and(|at| at.group == group))
                    }),
                });
            }
            Err(reason) => left_out.push(LeftOut { name, reason }),
        }
    }
    (shaders, left_out)
}

fn validate(wgsl: &str) -> Result<naga::Module, String> {
    let module = naga::front::wgsl::parse_str(wgsl).map_err(|error| error.to_string())?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
    validator.validate(&module).map_err(|e| e.to_string())?;
    Ok(module)
}

/// The CPU seconds of all threads, which other work on the machine does not change.
///
/// # Panics
///
/// Without Linux's `/proc`.
#[must_use]
pub fn cpu_seconds() -> f64 {
    let stat = std::fs::read_to_string("/proc/self/stat").expect("Linux's /proc");
    let ticks = stat.split(' ').skip(13).take(2).flat_map(str::parse::<f64>);
    ticks.sum::<f64>() / 100.0
}
