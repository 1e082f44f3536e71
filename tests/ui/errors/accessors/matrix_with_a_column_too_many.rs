use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    rotation: [[f32; 2]; 2],
}

const SHADER: Shader = pull_shader!(
    source = "
        struct Vertex { rotation: mat3x2f }
        fn get_vertex(i: u32) -> Vertex { return Vertex(); }
        @compute @workgroup_size(1) fn cs() { _ = get_vertex(0); }
    ",
    load(get_vertex = Vertex),
);

fn main() {}
