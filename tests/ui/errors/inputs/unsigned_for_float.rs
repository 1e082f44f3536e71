use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    color: [u8; 4],
}

const SHADER: Shader = pull_shader!(
    source = "
        struct Vertex { @location(0) color: vec4f }
        @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return v.color; }
    ",
);

fn main() {}
