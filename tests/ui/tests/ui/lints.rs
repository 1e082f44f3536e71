//! Generated code adds no warning, and overrules no lint that the caller forbids.

#![forbid(
    unused_qualifications,
    deprecated,
    dead_code,
    unreachable_pub,
    unused_imports
)]

use vertex_pull::{Format, pull_shader};

pull_shader!(pub mod everything = source = "
    struct Lights { count: u32, all: array<vec3f> }
    @group(0) @binding(0) var<storage> lights: Lights;
    override gain = 1.0;
    const SIZE = 4u;
    struct Vertex { @location(0) position: vec4f }
    @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return v.position * gain * f32(lights.count); }
", buffers = [struct Vertex]);

pull_shader!(mod never_used = source = "struct S { a: u32 } @group(0) @binding(0) var<uniform> s: S;");

#[test]
fn a_module_compiles_where_lints_are_forbidden() {
    assert_eq!(
        everything::SHADER.buffers()[0].attribute(0).format(),
        Format::Float32x4
    );
}
