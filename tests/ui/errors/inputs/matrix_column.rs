use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    rotation: [[f32; 2]; 2],
}

const SHADER: Shader = pull_shader!(
    source = "
        struct Vertex { @location(0) x: vec2f, @location(1) y: vec2i }
        @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return vec4f(); }
    ",
);

fn main() {}
