use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C, packed)]
#[derive(VertexLayout)]
struct Vertex {
    position: f32,
    flag: u8,
}

const SHADER: Shader = pull_shader!(
    source = "
        struct Vertex { @location(0) position: f32 }
        @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return vec4f(v.position); }
    ",
    fetch = native,
);

fn main() {}
