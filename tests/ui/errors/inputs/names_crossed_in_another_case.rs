use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    light_uv: [f32; 2],
    base_uv: [f32; 2],
}

const SHADER: Shader = pull_shader!(
    source = "
        struct Vertex { @location(0) baseUv: vec2f, @location(1) lightUv: vec2f }
        @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return vec4f(); }
    ",
);

fn main() {}
