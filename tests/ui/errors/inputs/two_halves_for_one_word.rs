use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    size: [u16; 2],
}

const SHADER: Shader = pull_shader!(
    source = "
        struct Vertex { @location(0) size: u32 }
        @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return vec4f(); }
    ",
);

fn main() {}
