//! Mesh and task stages, ray stages, and placeholders that no option names.

use vertex_pull::reflect::Stages;
use vertex_pull::{Compiled, Format, Layout, Options};

use crate::outcome::{accepted, refused};

const MESH: &str = "enable wgpu_mesh_shader;
    struct Corner { @builtin(position) position: vec4f }
    struct Triangle { @builtin(triangle_indices) indices: vec3u }
    struct Output {
        @builtin(vertices) vertices: array<Corner, 3>,
        @builtin(primitives) primitives: array<Triangle, 1>,
        @builtin(vertex_count) vertex_count: u32,
        @builtin(primitive_count) primitive_count: u32,
    }
    var<workgroup> output: Output;
    var<task_payload> payload: u32;
    @group(0) @binding(0) var<uniform> count: u32;
    @group(0) @binding(1) var<uniform> scale: f32;
    fn load_corner(i: u32) -> vec4f { return vec4f(); }
    @task @payload(payload) @workgroup_size(1)
    fn ts() -> @builtin(mesh_task_size) vec3u { return vec3u(count); }
    @mesh(output) @payload(payload) @workgroup_size(1)
    fn ms() { output.vertices[0].position = load_corner(payload) * scale; }
    @fragment fn fs() -> @location(0) vec4f { return vec4f(scale); }
";

fn options() -> Options {
    Options::new().load("load_corner", Layout::single(Format::Snorm16x4))
}

fn visibilities(compiled: &Compiled) -> Vec<Stages> {
    let entries = compiled.shader().entries().iter();
    entries
        .map(vertex_pull::reflect::GroupEntry::visibility)
        .collect()
}

#[test]
fn mesh_and_task_stages_see_their_bindings_and_accessors() {
    let compiled = accepted(MESH, &[], &options());
    let shader = compiled.shader();
    assert_eq!(
        (shader.task_entry(), shader.mesh_entry()),
        (Some("ts"), Some("ms"))
    );
    assert_eq!(
        visibilities(&compiled),
        [Stages::TASK, Stages::MESH | Stages::FRAGMENT, Stages::MESH]
    );
}

#[test]
fn a_vertex_stage_is_the_default_and_a_mesh_stage_without_a_payload_has_no_task() {
    let wgsl = format!(
        "{MESH} @vertex fn vs() -> @builtin(position) vec4f {{ return vec4f(); }}
        @mesh(output) @workgroup_size(1) fn alone() {{}}"
    );
    let entries = |options: Options| {
        let compiled = accepted(&wgsl, &[], &options);
        let shader = compiled.shader();
        [
            shader.vertex_entry(),
            shader.task_entry(),
            shader.mesh_entry(),
        ]
        .map(Option::unwrap_or_default)
        .join(",")
    };
    assert_eq!(entries(options()), "vs,,");
    assert_eq!(entries(options().mesh("ms")), ",ts,ms");
    assert_eq!(entries(options().mesh("alone")), ",,alone");
    refused(
        &wgsl,
        &[],
        &options().entry("vs").mesh("ms"),
        &["`entry` cannot go with `mesh`"],
    );
    refused(
        &wgsl,
        &[],
        &options().mesh("ts"),
        &["`ts` is a task entry point"],
    );
}

#[test]
fn a_ray_tracing_pipeline_is_refused_but_not_a_compute_stage_beside_it() {
    let rays = "enable wgpu_ray_tracing_pipeline;\n@ray_generation fn rays() {}";
    refused(
        rays,
        &[],
        &Options::new(),
        &[":2: `rays` is a stage of a ray tracing pipeline"],
    );
    accepted(
        &format!("{rays} @compute @workgroup_size(1) fn cs() {{}}"),
        &[],
        &Options::new(),
    );
}

#[test]
fn visibility_adds_stages_to_the_buffer_of_an_accessor() {
    let compiled = accepted(
        MESH,
        &[],
        &options().visibility("load_corner", Stages::COMPUTE),
    );
    assert_eq!(visibilities(&compiled)[2], Stages::MESH | Stages::COMPUTE);
}

#[test]
fn a_placeholder_that_is_called_but_not_named_is_refused() {
    let wgsl = |function: &str, call: &str| {
        format!(
            "var<private> p: u32;\n{function}\n@compute @workgroup_size(1) fn cs() {{ {call}; }}"
        )
    };
    let load = "fn f(i: u32) -> u32 { return 0; }";
    let store = "fn f(i: u32, v: f32) {}";
    let plain = Options::new();
    refused(
        &wgsl(load, "p = f(1)"),
        &[],
        &plain,
        &[":2: `f`", "load(f = ", "`_i`"],
    );
    refused(&wgsl(store, "f(1, 2)"), &[], &plain, &["store(f = "]);

    let naming = |name: &str| Options::new().load(name, Layout::single(Format::Uint32));
    refused(
        &wgsl(load, "p = f(1)"),
        &[],
        &naming("g"),
        &["no function `g`"],
    );
    accepted(&wgsl(load, "p = f(1)"), &[], &naming("f"));
    accepted(&wgsl(load, "p = 1"), &[], &plain);
    for function in [
        "fn f(_i: u32) -> u32 { return 0; }",
        "fn f(i: u32) -> u32 { return i; }",
        "fn f(i: u32) -> u32 { return p; }",
    ] {
        accepted(&wgsl(function, "p = f(1)"), &[], &plain);
    }
}
