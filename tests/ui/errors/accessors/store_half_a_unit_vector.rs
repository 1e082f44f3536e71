use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    normal: vertex_pull::packed::Oct16,
}

const SHADER: Shader = pull_shader!(
    source = "
        struct Vertex { normal: vec2f }
        fn put_vertex(i: u32, v: Vertex) {}
        @compute @workgroup_size(1) fn cs() { put_vertex(0, Vertex()); }
    ",
    store(put_vertex = Vertex),
);

fn main() {}
