use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
#[vertex(step = vertex)]
struct Vertex {
    position: [f32; 4],
}

const SHADER: Shader = pull_shader!(
    source = "
        @vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }
    ",
    buffers = [Vertex, Vertex],
);

fn main() {}
