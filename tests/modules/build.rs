//! Generates the modules of the test shaders, of the corpus, and of random structs.

mod options;
mod random;

use std::fmt::Write as _;
use std::path::Path;
use std::{env, fs};

use vertex_pull::build::{Module, Pipeline};
use vertex_pull::{Layout, Options};

fn main() {
    let module = |name: &str, shared: &[&str]| {
        let files = shared.iter().chain([&name]);
        let module = Module::new(name).options(options::of(name));
        files.fold(module, |all, file| all.file(format!("shaders/{file}.wgsl")))
    };
    let modules = [
        module("camera", &[]),
        module("shadow", &["camera", "object"]),
        module("lit", &["camera", "object"]).buffers(["crate::Vertex"]),
        module("tiles", &[]).buffers(["struct Corner", "struct Tile(step = instance)"]),
        module("paint", &[]).crate_path("crate::renamed"),
        module("options", &[]).buffers(["struct Point"]),
        module("accessors", &[])
            .load("load_rest", "Vertex")
            .store("store_moved", "crate::Vertex")
            .load_store("load_count", "store_count", "{ crate::COUNTS }"),
        module("forest", &[]).buffers(["pool(struct Trunk)", "placed(struct Tree)"]),
        module("joints", &[]),
        module("shapes", &[]),
        module("names", &[]),
        module("frame", &[]),
        module("faces", &[])
            .buffers(["Vertex"])
            .load("neighbour", "slot(0)")
            .pipeline(Pipeline::new("plain").options(Options::new().entry("vs_plain")))
            .pipeline(
                Pipeline::new("outline").options(
                    Options::new()
                        .entry("vs_outline")
                        .merge_instances(3)
                        .defaults("tint", [0.1, -2.0]),
                ),
            )
            .pipeline(Pipeline::new("measure").options(Options::new().compute("measure")))
            .pipeline(Pipeline::new("clear").options(Options::new().compute("clear"))),
        module("stage", &["frame"])
            .buffers(["Vertex"])
            .shared_group(0, "frame")
            .pipeline(
                Pipeline::new("shadow").options(Options::new().entry("vs_shadow").no_fragment()),
            )
            .pipeline(
                Pipeline::new("lit").options(
                    Options::new()
                        .entry("vs")
                        .texture_builtins(true)
                        .dynamic_offset("object"),
                ),
            )
            .pipeline(Pipeline::new("cull").options(Options::new().compute("cull"))),
        Module::new("built_tinted")
            .file("shaders/wesl/mesh.wesl")
            .buffers(["struct Vertex"])
            .options(Options::new().features(["TINTED"])),
    ];
    for module in modules {
        module.build();
    }
    write_with_a_made_file();
    write_corpus();
    write_whole_files();
    random::write();
}

/// Writes a module that lists a WESL file of `OUT_DIR`, which is no file of the package.
fn write_with_a_made_file() {
    let folder = env::var_os("OUT_DIR").expect("this is a build script");
    let made = Path::new(&folder).join("made.wesl");
    let text = "@if(TINTED) const IS_TINTED = true;\n@else const IS_TINTED = false;\n";
    fs::write(&made, text).expect("`OUT_DIR` can be written to");
    Module::new("with_a_made_file")
        .file(made)
        .file("shaders/wesl/mesh.wesl")
        .buffers(["struct Vertex"])
        .options(Options::new().features(["TINTED"]))
        .build();
}

/// Writes a module for each pipeline of the corpus, and corpus.rs, which includes and lists them.
fn write_corpus() {
    let mut modules = Vec::new();
    let mut shaders = Vec::new();
    let pipelines = corpus::shaders().iter().flat_map(|shader| {
        let all = options::of_corpus(shader).into_iter();
        all.map(move |(options, layouts)| (shader, options, layouts))
    });
    for (index, (shader, options, layouts)) in pipelines.enumerate() {
        let name = format!("corpus_{index}");
        Module::new(&name)
            .source(&shader.wgsl)
            .buffers(layouts.iter().map(constant))
            .options(options)
            .build();
        shaders.push(format!("{name}::SHADER"));
        modules.push(name);
    }
    write_list("corpus.rs", &modules, &shaders);
}

/// Writes one module with every pipeline for each file of the corpus that has several entry
/// points, and `whole_files.rs`, which includes and lists them.
fn write_whole_files() {
    let mut modules = Vec::new();
    let mut shaders = Vec::new();
    for (index, shader) in corpus::shaders().iter().enumerate() {
        let stages = shader.vertex_entries.len() + shader.compute_entries.len();
        if stages == 0 || stages + shader.fragment_entries.len() == 1 {
            continue;
        }
        let name = format!("file_{index}");
        let mut options = Options::new().label(&shader.name);
        if shader.uses_all_groups {
            options = options.group(4);
        }
        let mut module = Module::new(&name).source(&shader.wgsl).options(options);
        for (index, (options, layouts)) in pipelines_of(shader).into_iter().enumerate() {
            let pipeline = Pipeline::new(format!("pipeline_{index}")).options(options);
            module = module.pipeline(pipeline.buffers(layouts.iter().map(constant)));
            shaders.push(format!("{name}::pipeline_{index}::SHADER"));
        }
        module.build();
        modules.push(name);
    }
    write_list("whole_files.rs", &modules, &shaders);
}

/// Each vertex stage with each fragment stage that fits it, or alone, and each compute stage.
fn pipelines_of(shader: &corpus::Shader) -> Vec<(Options, Vec<Layout<'_>>)> {
    let mut all = Vec::new();
    for vertex in &shader.vertex_entries {
        let options = || Options::new().entry(&vertex.name);
        if vertex.fragments.is_empty() {
            all.push((options().no_fragment(), vertex.layouts()));
        }
        let fragments = vertex.fragments.iter();
        all.extend(fragments.map(|name| (options().fragment(name), vertex.layouts())));
    }
    let computing = shader.compute_entries.iter();
    all.extend(computing.map(|name| (Options::new().compute(name), vec![])));
    all
}

fn write_list(file: &str, modules: &[String], shaders: &[String]) {
    let mut text = String::new();
    for name in modules {
        _ = writeln!(text, r#"include!(concat!(env!("OUT_DIR"), "/{name}.rs"));"#);
    }
    let list = shaders.join(", ");
    _ = write!(
        text,
        "/// In order.\npub static ALL: &[vertex_pull::Shader] = &[{list}];"
    );
    let folder = env::var_os("OUT_DIR").expect("this is a build script");
    fs::write(Path::new(&folder).join(file), text).expect("`OUT_DIR` can be written to");
}

fn constant(layout: &Layout<'_>) -> String {
    let mut attributes = String::new();
    for it in layout.attributes() {
        let location = it.location();
        let format = it.format();
        let offset = it.offset();
        _ = write!(
            attributes,
            "Attribute::new({location}, Format::{format:?}, {offset}),"
        );
    }
    let stride = layout.stride();
    let step = layout.step();
    format!("{{ Layout::new({stride}, StepMode::{step:?}, &const {{ [{attributes}] }}) }}")
}
