//! Generated modules, held to this workspace's lints. Clippy is lenient with what a macro expands
//! to, but not with what a build script wrote.

#![forbid(unsafe_code)]
#![no_std]

use vertex_pull::packed::Unorm16x2;
use vertex_pull::{self as renamed, Format, Layout, VertexLayout};

/// A corner of a quad.
#[repr(C)]
#[derive(Clone, Copy, Debug, renamed::bytemuck::Pod, renamed::bytemuck::Zeroable, VertexLayout)]
#[bytemuck(crate = "vertex_pull::bytemuck")]
pub struct Vertex {
    /// Where it is.
    #[vertex(format = Float32x2)]
    pub position: [f32; 2],
    /// Where it is in the texture.
    pub uv: Unorm16x2,
}

/// A buffer of bare numbers.
pub const COUNTS: Layout<'static> = Layout::single(Format::Uint32);

/// From the build script.
pub mod built {
    use crate::Vertex;

    include!(concat!(env!("OUT_DIR"), "/accessors.rs"));
    include!(concat!(env!("OUT_DIR"), "/camera.rs"));
    include!(concat!(env!("OUT_DIR"), "/joints.rs"));
    include!(concat!(env!("OUT_DIR"), "/faces.rs"));
    include!(concat!(env!("OUT_DIR"), "/forest.rs"));
    include!(concat!(env!("OUT_DIR"), "/frame.rs"));
    include!(concat!(env!("OUT_DIR"), "/lit.rs"));
    include!(concat!(env!("OUT_DIR"), "/names.rs"));
    include!(concat!(env!("OUT_DIR"), "/options.rs"));
    include!(concat!(env!("OUT_DIR"), "/paint.rs"));
    include!(concat!(env!("OUT_DIR"), "/shadow.rs"));
    include!(concat!(env!("OUT_DIR"), "/shapes.rs"));
    include!(concat!(env!("OUT_DIR"), "/stage.rs"));
    include!(concat!(env!("OUT_DIR"), "/tiles.rs"));
}

/// The same from the macro.
pub mod expanded {
    use vertex_pull::{Format, Layout, pull_shader};

    use crate::Vertex;

    pull_shader!(pub mod accessors = "shaders/accessors.wgsl", compute = "cs", exact_widths,
        load(load_weight = { Layout::single(Format::Unorm16) }, load_rest = Vertex),
        store(store_moved = Vertex), load_store(load_count, store_count = { crate::COUNTS }));
    pull_shader!(pub mod camera = "shaders/camera.wgsl", visibility(camera = vertex | fragment));
    pull_shader!(pub mod faces = "shaders/faces.wgsl",
        buffers = [Vertex], load(neighbour = slot(0)), merge_instances = 6, defaults(tint = [1, -1]),
        pipelines(
            plain(entry = "vs_plain"),
            outline(entry = "vs_outline", merge_instances = 3, defaults(tint = [0.1, -2.0])),
            measure(compute = "measure"),
            clear(compute = "clear"),
        ),
    );
    pull_shader!(pub mod forest = "shaders/forest.wgsl",
        buffers = [pool(struct Trunk), placed(struct Tree)], merge_placements = 32, fallback = texture);
    pull_shader!(pub mod frame = "shaders/frame.wgsl", all_bindings);
    pull_shader!(pub mod lit = ["shaders/camera.wgsl", "shaders/object.wgsl", "shaders/lit.wgsl"],
        dynamic_offset(object), unfilterable(albedo));
    pull_shader!(pub mod names = "shaders/names.wgsl", dynamic_offset(dyn, Pass));
    pull_shader!(pub mod options = "shaders/options.wgsl", buffers = [struct Point], entry = "vs",
        fragment = "levels", fetch = native, texture_builtins, params = (2, 1),
        array_length(layers = 2));
    pull_shader!(pub mod paint = "shaders/paint.wgsl");
    pull_shader!(pub mod shadow = ["shaders/camera.wgsl", "shaders/object.wgsl", "shaders/shadow.wgsl"],
        group = 3, dynamic_offset(object), visibility(object = fragment));
    pull_shader!(pub mod shapes = "shaders/shapes.wgsl");
    pull_shader!(pub mod stage = ["shaders/frame.wgsl", "shaders/stage.wgsl"],
        buffers = [Vertex], groups(0 = frame), first_index, fallback = texture,
        pipelines(
            shadow(entry = "vs_shadow", fragment = none),
            lit(entry = "vs", texture_builtins, dynamic_offset(object)),
            cull(compute = "cull"),
        ),
    );
    pull_shader!(pub mod tiles = "shaders/tiles.wgsl",
        buffers = [struct Corner, struct Tile(step = instance)],
        group = 0, binding = 4, first_index, base_offsets);
}

/// Other people's shaders.
pub mod corpus {
    use vertex_pull::{Attribute, Format, Layout, StepMode};

    include!(concat!(env!("OUT_DIR"), "/corpus.rs"));
}

/// The same shaders, with one module for all the pipelines of a file.
pub mod whole_files {
    use vertex_pull::{Attribute, Format, Layout, StepMode};

    include!(concat!(env!("OUT_DIR"), "/whole_files.rs"));
}
