use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
#[vertex(step = instance, divisor = 4)]
struct Vertex {
    position: [f32; 4],
}

const SHADER: Shader = pull_shader!(
    source = "
        struct Vertex { @location(0) position: vec4f }
        @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return v.position; }
    ",
    fetch = native,
);

fn main() {}
