use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    color: [f32; 4],
}

const SHADER: Shader = pull_shader!(
    source = "@vertex fn vs(@location(1) color: vec4f) -> @builtin(position) vec4f { return color; }",
    buffers = [Vertex],
    defaults(color = [1, 1, 1, 1]),
);

fn main() {}
