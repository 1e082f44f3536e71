//! What the stages of one pipeline must agree on.

use vertex_pull::{Fetch, Options};

use crate::outcome::{accepted, refused};

const VERTEX: &str = "
    struct Out { @builtin(position) clip: vec4f, @location(0) base_uv: vec2f, @location(1) light_uv: vec2f }
    @vertex fn vs() -> Out { return Out(); }";

fn with_inputs(inputs: &str) -> String {
    format!("{VERTEX} @fragment fn fs({inputs}) {{}}")
}

#[test]
fn a_fragment_input_is_written_with_its_type_interpolation_and_name() {
    for (inputs, words) in [
        (
            "@location(2) fog: f32",
            "`fs` reads `fog: f32` at location 2, but `vs` writes nothing",
        ),
        ("@location(0) uv: vec3f", "writes a `vec2<f32>` there"),
        (
            "@location(0) @interpolate(flat) uv: vec2f",
            "interpolates it differently",
        ),
        (
            "@location(0) lightUv: vec2f",
            "writes `base_uv` there, and `light_uv` at location 1",
        ),
    ] {
        refused(&with_inputs(inputs), &[], &Options::new(), &[words]);
        accepted(&with_inputs(inputs), &[], &Options::new().no_fragment());
    }
    for inputs in [
        "@location(1) lightUv: vec2f",
        "@location(1) a: vec2f, @location(0) b: vec2f",
        "@location(0) @interpolate(perspective, center) uv: Uv",
    ] {
        let wgsl = with_inputs(inputs) + "alias Uv = vec2f;";
        accepted(&wgsl, &[], &Options::new());
    }
}

#[test]
fn several_inputs_that_are_not_written_are_one_fault() {
    let wgsl = with_inputs("@location(2) fog: f32, @location(3) haze: f32");
    let words = [
        "`fs` reads `fog` and `haze`, which `vs` does not write",
        "`fragment = none` for a depth pass",
    ];
    refused(&wgsl, &[], &Options::new(), &words);
}

#[test]
fn two_variables_of_one_entry_point_at_one_binding_are_both_named() {
    let wgsl = "@group(1) @binding(0) var<uniform> near: f32;
        @group(1) @binding(0) var<uniform> far: f32;
        @fragment fn fs() { _ = near + far; }";
    let words = [":2: `near` and `far` are both at group 1, binding 0"];
    refused(wgsl, &[], &Options::new(), &words);
}

#[test]
fn every_fragment_entry_point_is_checked_unless_one_is_named() {
    let wgsl = with_inputs("") + "@fragment fn foggy(@location(2) fog: f32) {}";
    refused(
        &wgsl,
        &[],
        &Options::new(),
        &["`foggy` reads", "`fragment = \"fs\"`"],
    );
    accepted(&wgsl, &[], &Options::new().fragment("fs"));
}

#[test]
fn a_fragment_stage_alone_is_not_checked() {
    accepted(
        "@fragment fn fs(@location(2) fog: f32) {}",
        &[],
        &Options::new(),
    );
}

#[test]
fn a_mesh_stage_and_a_vertex_stage_each_keep_the_fragment_stages_that_fit() {
    let wgsl = format!(
        "enable wgpu_mesh_shader; {}
        struct Corner {{ @builtin(position) position: vec4f }}
        struct Triangle {{ @builtin(triangle_indices) indices: vec3u, @location(3) @per_primitive shade: f32 }}
        struct Output {{
            @builtin(vertices) vertices: array<Corner, 3>,
            @builtin(primitives) primitives: array<Triangle, 1>,
            @builtin(vertex_count) vertex_count: u32,
            @builtin(primitive_count) primitive_count: u32,
        }}
        var<workgroup> output: Output;
        @mesh(output) @workgroup_size(1) fn ms() {{}}
        @fragment fn faceted(@location(3) @per_primitive shade: f32) {{}}",
        with_inputs("@location(0) uv: vec2f")
    );
    let mesh = || Options::new().mesh("ms");
    assert_eq!(
        accepted(&wgsl, &[], &Options::new())
            .shader()
            .fragment_entries(),
        ["fs"]
    );
    assert_eq!(
        accepted(&wgsl, &[], &mesh()).shader().fragment_entries(),
        ["faceted"]
    );
    refused(
        &wgsl,
        &[],
        &mesh().fragment("fs"),
        &["`ms` writes nothing there"],
    );
    let per_vertex = wgsl.replace(
        "faceted(@location(3) @per_primitive",
        "faceted(@location(3)",
    );
    refused(
        &per_vertex,
        &[],
        &mesh().fragment("faceted"),
        &["`@per_primitive`"],
    );
}

#[test]
fn merged_instances_refuse_a_fragment_stage_that_reads_primitive_index() {
    let wgsl = |value: &str| {
        format!(
            "enable primitive_index; {VERTEX}
            struct In {{ @location(0) uv: vec2f, @builtin(primitive_index) triangle: u32 }}
            @fragment fn fs(@builtin(position) at: vec4f, in: In) -> @location(0) u32 {{ return {value}; }}"
        )
    };
    let merged = || Options::new().merge_instances(6);
    let native = || merged().fetch(Fetch::Native);
    let reading = wgsl("in.triangle");
    refused(&reading, &[], &merged(), &["`fs` reads `primitive_index`"]);
    refused(
        &reading,
        &[],
        &native().fallback(Fetch::Texture),
        &["`merge_instances`"],
    );
    accepted(&reading, &[], &native());
    accepted(&reading, &[], &Options::new());
    accepted(&wgsl("u32(in.uv.x + at.x)"), &[], &merged());
}

#[test]
fn two_stages_read_the_same_bytes_as_the_same_members() {
    for space in ["var<immediate>", "@group(0) @binding(0) var<uniform>"] {
        let wgsl = |members: &str| {
            format!(
                "struct A {{ time: f32, scale: f32 }} struct B {{ {members} }}
                {space} a: A; {space} b: B;
                @vertex fn vs() -> @builtin(position) vec4f {{ return vec4f(a.scale); }}
                @fragment fn fs() -> @location(0) f32 {{ return b.time; }}"
            )
        };
        let words = ["`scale: f32` at byte 0", "`time: f32` at byte 0"];
        refused(&wgsl("scale: f32, time: f32"), &[], &Options::new(), &words);
        accepted(&wgsl("time: f32"), &[], &Options::new());
        accepted(
            &wgsl("time: f32, scale: f32, more: f32"),
            &[],
            &Options::new(),
        );
    }
}
