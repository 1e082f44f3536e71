use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    #[vertex(location = 1)]
    #[vertex(location = 2)]
    position: [f32; 3],
}

fn main() {}
