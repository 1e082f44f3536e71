//! `compile` says what the compiler says. Each test repeats a case of `errors/` at run time.

use std::fs::read_to_string;
use std::path::Path;

use vertex_pull::{Fetch, Layout, Options, VertexLayout, compile, packed};

/// The messages in a `.stderr` file, without what rustc puts around them.
fn messages(stderr: &str) -> String {
    let mut lines = Vec::new();
    for error in format!("\n{stderr}").split("\nerror").skip(1) {
        let (heading, text) = error.split_once(": ").unwrap();
        let indent = "error".len() + heading.len() + ": ".len();
        let mut text = text.trim_start_matches("evaluation panicked: ").lines();
        lines.extend(text.next().map(str::to_owned));
        let more = text.take_while(|line| !line.contains("--> errors/"));
        lines.extend(more.map(|line| line.get(indent..).unwrap_or_default().to_owned()));
    }
    lines.join("\n")
}

#[track_caller]
fn assert_same(case: &str, buffers: &[Layout], options: &Options) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("errors")
        .join(case);
    let [rust, stderr] =
        ["rs", "stderr"].map(|end| read_to_string(path.with_extension(end)).unwrap());
    let wgsl = rust.split('"').nth(1).unwrap();
    let error = compile(wgsl, buffers, options).unwrap_err();
    assert_eq!(error.to_string().trim_end(), messages(&stderr).trim_end());
}

#[derive(VertexLayout)]
#[vertex(step = vertex)]
struct Vertex {
    position: [f32; 4],
}

#[test]
fn faults_of_the_shader() {
    let options = Options::new;
    assert_same("shader/does_not_parse", &[], &options());
    assert_same("shader/does_not_validate", &[], &options());
    assert_same("shader/several_vertex_entries", &[], &options());
    assert_same("shader/entry_misspelt", &[], &options().entry("vs_mian"));
    assert_same("shader/entry_of_another_stage", &[], &options().entry("fs"));
    assert_same(
        "bindings/name_misspelt",
        &[],
        &options().dynamic_offset("camrea"),
    );
}

#[test]
fn faults_of_the_link() {
    let buffers = &[Vertex::LAYOUT];
    let options = Options::new;
    assert_same("inputs/unfed", buffers, &options());
    assert_same(
        "inputs/fed_twice_and_unread",
        &[Vertex::LAYOUT; 2],
        &options(),
    );
    assert_same("shader/predeclared_name_hidden", buffers, &options());
    assert_same("bindings/no_free_group", buffers, &options());
    assert_same("bindings/taken", buffers, &options().group(0).binding(1));
    assert_same(
        "accessors/member_without_field",
        &[],
        &options().load("get_vertex", Vertex::LAYOUT),
    );
}

#[test]
fn what_native_fetch_cannot_do() {
    #[derive(VertexLayout)]
    struct Vertex {
        position: packed::Oct16,
    }
    assert_same(
        "layouts/native_format",
        &[Vertex::LAYOUT],
        &Options::new().fetch(Fetch::Native),
    );
}

#[test]
fn several_faults_together() {
    #[repr(C)]
    #[derive(VertexLayout)]
    struct Vertex {
        position: [i16; 4],
        id: f32,
    }
    assert_same("inputs/several_faults", &[Vertex::LAYOUT], &Options::new());
}
