//! The options that the build script uses, and that the tests give to `compile`.

use vertex_pull::reflect::Stages;
use vertex_pull::{Fetch, Format, Layout, Options, Pack, Packed, VertexLayout};

/// A build script gets this layout as a value, and must write all of it out.
#[repr(C)]
#[derive(VertexLayout)]
pub(crate) struct Joint {
    scale: f32,
    parent: u32,
    turn: [[f32; 2]; 2],
    limits: Packed<Limits>,
}

#[derive(Pack)]
struct Limits {
    #[vertex(bits = [3, 4])]
    cell: [i8; 2],
    #[vertex(bits = 9, range = -0.1..3.0)]
    angle: f32,
    #[vertex(format = Frame32, through = tangent)]
    normal: [f32; 3],
    tangent: [f32; 4],
    weight: u8,
}

/// Those of the test shader `name`, but for accessors whose types are in the crate.
pub(crate) fn of(name: &str) -> Options {
    let options = Options::new().label(format!("shaders/{name}.wgsl"));
    match name {
        "camera" => options.visibility("camera", Stages::VERTEX | Stages::FRAGMENT),
        "shadow" => {
            (options.group(3).dynamic_offset("object")).visibility("object", Stages::FRAGMENT)
        }
        "faces" => options.merge_instances(6).defaults("tint", [1, -1]),
        "forest" => options.merge_placements(32).fallback(Fetch::Texture),
        "frame" => options.all_bindings(true),
        "stage" => options.first_index(true).fallback(Fetch::Texture),
        "lit" => options.dynamic_offset("object").unfilterable("albedo"),
        "tiles" => options
            .group(0)
            .binding(4)
            .first_index(true)
            .base_offsets(true),
        "options" => (options.entry("vs").fragment("levels").fetch(Fetch::Native))
            .texture_builtins(true)
            .params(2, 1)
            .array_length("layers", 2),
        "accessors" => (options.compute("cs").exact_widths(true))
            .load("load_weight", Layout::single(Format::Unorm16)),
        "joints" => options.compute("cs").load("load_joint", Joint::LAYOUT),
        "names" => options.dynamic_offset("dyn").dynamic_offset("Pass"),
        _ => options,
    }
}

/// The options and the vertex buffers of a pipeline for each vertex and compute entry point of
/// `shader`. One that has neither serves its fragment entry points.
pub(crate) fn of_corpus(shader: &corpus::Shader) -> Vec<(Options, Vec<Layout<'_>>)> {
    // Some shaders use the first four groups.
    let options = || Options::new().label(&shader.name).group(4);
    let rendering = shader
        .vertex_entries
        .iter()
        .enumerate()
        .map(|(index, vertex)| {
            let options = options().entry(&vertex.name);
            let options = match vertex.fragments.iter().cycle().nth(index) {
                Some(fragment) => options.fragment(fragment),
                None => options.no_fragment(),
            };
            (options, vertex.layouts())
        });
    let computing = shader
        .compute_entries
        .iter()
        .map(|name| (options().compute(name), vec![]));
    let mut all: Vec<_> = rendering.chain(computing).collect();
    if all.is_empty() {
        all.push((options(), vec![]));
    }
    all
}
