use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    #[vertex(format = [])]
    color: [u8; 4],
}

fn main() {}
