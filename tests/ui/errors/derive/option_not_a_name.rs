use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    #[vertex(3)]
    color: [u8; 4],
}

fn main() {}
