use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    model: [f32; 16],
}

fn main() {}
