use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    position: [f32; 3],
    visible: bool,
}

fn main() {}
