use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    position: [f32; 4],
}

const SHADER: Shader = pull_shader!(
    source = "
        @compute @workgroup_size(1) fn cs() {}
    ",
    load(get_vertex = Vertex),
);

fn main() {}
