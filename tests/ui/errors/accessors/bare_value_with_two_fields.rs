use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    x: f32,
    y: f32,
}

const SHADER: Shader = pull_shader!(
    source = "
        fn get_vertex(i: u32) -> f32 { return 0; }
        @compute @workgroup_size(1) fn cs() { _ = get_vertex(0); }
    ",
    load(get_vertex = Vertex),
);

fn main() {}
