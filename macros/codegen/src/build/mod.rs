//! Typed modules from a build script.
//!
//! A [`Module`] is what the item form of `pull_shader!` expands to, written to a file. Use it for
//! WGSL that another tool makes, or to read the generated Rust.
//!
//! ```no_run
//! # use vertex_pull_codegen::{Options, build::Module};
//! // In `main` of build.rs.
//! Module::new("mesh")
//!     .file("shaders/camera.wgsl")
//!     .file("shaders/mesh.wgsl")
//!     .buffers(["crate::Vertex", "struct Instance(step = instance)"])
//!     .options(Options::new().dynamic_offset("object"))
//!     .build();
//! ```
//!
//! The crate then gets `pub mod mesh` from `include!(concat!(env!("OUT_DIR"), "/mesh.rs"));`. Types
//! are looked up there, and checked against the shader when that crate compiles.

mod cargo;
mod format;
mod generate;
mod pipeline;

use std::env;
use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::request::options::Options;
pub use pipeline::Pipeline;

/// A module to generate from one shader.
#[derive(Clone, Debug)]
#[must_use = "call `build`"]
pub struct Module {
    pieces: Vec<Piece>,
    /// The name of the module, and the options that apply to all pipelines.
    outer: Pipeline,
    pipelines: Vec<Pipeline>,
    types: TypeNames,
    krate: String,
}

/// The options that shape the Rust types, before they are parsed.
#[derive(Clone, Debug, Default)]
struct TypeNames {
    structs: Vec<(String, String)>,
    glam: bool,
    derives: Vec<String>,
    demangle: bool,
}

#[derive(Clone, Debug)]
enum Piece {
    File(PathBuf),
    Text(String),
}

impl Module {
    /// Starts `pub mod name`.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            pieces: Vec::new(),
            outer: Pipeline::new(name),
            pipelines: Vec::new(),
            types: TypeNames::default(),
            krate: "::vertex_pull".to_owned(),
        }
    }

    /// Appends a file to the shader, and has cargo watch it. The path is from the package root.
    ///
    /// A file in `OUT_DIR` is not watched, because the script itself made it.
    pub fn file(mut self, path: impl Into<PathBuf>) -> Self {
        self.pieces.push(Piece::File(path.into()));
        self
    }

    /// Appends text to the shader. Messages call it by the [label](Options::label) of the options.
    ///
    /// Printing `cargo::rerun-if-changed` for whatever it was made from is up to you.
    pub fn source(mut self, wgsl: impl Into<String>) -> Self {
        self.pieces.push(Piece::Text(wgsl.into()));
        self
    }

    /// The vertex buffers, each spelt as in the macro's `buffers`: `"crate::Vertex"`, `"{ LAYOUT
    /// }"`, or `"struct Vertex"` to generate a Rust struct for the shader's input struct of that
    /// name.
    ///
    /// By default they are the types that are named like the shader's input structs.
    pub fn buffers(mut self, buffers: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.outer = self.outer.buffers(buffers);
        self
    }

    /// Sets all other options. The accessors in `options` take their slots before the accessors of
    /// [`Self::load`] and [`Self::store`].
    pub fn options(mut self, options: Options) -> Self {
        self.outer = self.outer.options(options);
        self
    }

    /// [`Options::load`], for a type or a constant that only the including crate has, or `"slot(0)"`.
    pub fn load(mut self, function: impl Into<String>, buffer: impl Into<String>) -> Self {
        self.outer = self.outer.load(function, buffer);
        self
    }

    /// [`Options::store`], for a type or a constant that only the including crate has.
    pub fn store(mut self, function: impl Into<String>, buffer: impl Into<String>) -> Self {
        self.outer = self.outer.store(function, buffer);
        self
    }

    /// [`Options::load_store`], for a type or a constant that only the including crate has.
    pub fn load_store(
        mut self,
        load: impl Into<String>,
        store: impl Into<String>,
        buffer: impl Into<String>,
    ) -> Self {
        self.outer = self.outer.load_store(load, store, buffer);
        self
    }

    /// Gives the bind group `index` the layout that it has in another generated module, such as
    /// `"crate::frame"`: the macro's `groups(index = module)`.
    pub fn shared_group(mut self, index: u32, module: impl Into<String>) -> Self {
        self.outer = self.outer.shared_group(index, module);
        self
    }

    /// Adds a submodule for one pipeline. The options of this module apply to it too.
    pub fn pipeline(mut self, pipeline: Pipeline) -> Self {
        self.pipelines.push(pipeline);
        self
    }

    /// Uses the including crate's type `ty`, such as `"crate::Camera"`, for the shader's struct
    /// `name`: the macro's `structs(name = ty)`.
    pub fn own_struct(mut self, name: impl Into<String>, ty: impl Into<String>) -> Self {
        self.types.structs.push((name.into(), ty.into()));
        self
    }

    /// Gives generated structs the vectors and matrices of the including crate's glam: the macro's
    /// `types = glam`.
    pub fn glam_types(mut self, on: bool) -> Self {
        self.types.glam = on;
        self
    }

    /// More traits for generated structs to derive, such as `"serde::Serialize"`.
    pub fn derives(mut self, paths: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.types.derives.extend(paths.into_iter().map(Into::into));
        self
    }

    /// Leaves `naga_oil`'s suffixes out of the Rust names of imported items.
    pub fn demangle(mut self, on: bool) -> Self {
        self.types.demangle = on;
        self
    }

    /// Where the including crate has `vertex_pull`, if it is renamed or re-exported: `"::pull"` or
    /// `"crate::gpu::vertex_pull"`.
    pub fn crate_path(mut self, path: impl Into<String>) -> Self {
        self.krate = path.into();
        self
    }

    /// Writes `NAME.rs` in `OUT_DIR`.
    ///
    /// Faults go to cargo, which shows them and fails the build once the script has ended. So one
    /// run reports those of all modules.
    ///
    /// # Panics
    ///
    /// Outside a build script, where there is no `OUT_DIR`. Use [`Self::write_to`] there.
    pub fn build(&self) {
        let folder = env::var_os("OUT_DIR").expect("cargo sets `OUT_DIR` for a build script");
        let path = Path::new(&folder).join(format!("{}.rs", self.outer.name));
        if let Err(error) = self.write(&path) {
            cargo::report(&error);
        }
    }

    /// Writes the module to `path`, unless the file there has that text already.
    ///
    /// # Errors
    ///
    /// What the macro would report before it looks at the layouts, and files that cannot be read or
    /// written. The file at `path` is then left as it was, and cargo runs the script again at the
    /// next build.
    pub fn write_to(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        // The script may go on, and the remedy may be in any imported file, or in a new one.
        self.write(path.as_ref()).inspect_err(|_| cargo::rerun())
    }

    fn write(&self, path: &Path) -> Result<(), Error> {
        for piece in &self.pieces {
            if let Piece::File(path) = piece {
                cargo::watch(path)?;
            }
        }
        cargo::write_if_changed(path, &self.generate()?)
    }
}
