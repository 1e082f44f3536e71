use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    model: [[f32; 4]; 4],
    #[vertex(location = 2)]
    color: [f32; 4],
}

fn main() {}
