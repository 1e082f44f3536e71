use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    position: [i16; 4],
    id: f32,
}

const SHADER: Shader = pull_shader!(
    source = "
        struct Vertex { @location(0) position: vec4f, @location(1) id: u32, @location(2) uv: vec2f }
        @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return v.position; }
    ",
);

fn main() {}
