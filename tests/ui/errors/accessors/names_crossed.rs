use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    y: f32,
    x: f32,
}

const SHADER: Shader = pull_shader!(
    source = "
        struct Vertex { @location(0) x: f32, @location(1) y: f32 }
        fn get_vertex(i: u32) -> Vertex { return Vertex(); }
        @compute @workgroup_size(1) fn cs() { _ = get_vertex(0); }
    ",
    load(get_vertex = Vertex),
);

fn main() {}
