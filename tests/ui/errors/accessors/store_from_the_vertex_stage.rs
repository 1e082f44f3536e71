use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    position: [f32; 4],
}

const SHADER: Shader = pull_shader!(
    source = "
        struct Vertex { position: vec4f }
        fn put_vertex(i: u32, v: Vertex) {}
        @vertex fn vs() -> @builtin(position) vec4f { put_vertex(0, Vertex()); return vec4f(); }
    ",
    store(put_vertex = Vertex),
);

fn main() {}
