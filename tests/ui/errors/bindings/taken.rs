use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    position: [f32; 4],
}

const SHADER: Shader = pull_shader!(
    source = "
        @group(0) @binding(1) var<uniform> camera: vec4f;
        struct Vertex { @location(0) position: vec4f }
        @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return v.position + camera; }
    ",
    group = 0, binding = 1,
);

fn main() {}
