use vertex_pull::VertexLayout;

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    #[vertex(through = y)]
    x: f32,
    y: f32,
}

fn main() {}
