use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    #[vertex(location = 254)]
    model: [[f32; 4]; 4],
}

fn main() {}
