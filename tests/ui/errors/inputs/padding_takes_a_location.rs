use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    position: [f32; 3],
    _pad: f32,
    color: [f32; 4],
}

const SHADER: Shader = pull_shader!(
    source = "
        struct Vertex { @location(0) position: vec3f, @location(1) tint: vec4f }
        @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return vec4f(); }
    ",
);

fn main() {}
