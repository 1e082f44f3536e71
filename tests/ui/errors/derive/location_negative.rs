use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    #[vertex(location = -1)]
    color: [u8; 4],
}

fn main() {}
