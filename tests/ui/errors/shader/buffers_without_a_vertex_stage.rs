use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    position: [f32; 4],
}

const SHADER: Shader = pull_shader!(
    source = "
        @fragment fn fs() -> @location(0) vec4f { return vec4f(); }
    ",
    buffers = [Vertex],
);

fn main() {}
