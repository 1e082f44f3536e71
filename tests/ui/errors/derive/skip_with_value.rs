use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    #[vertex(skip = true)]
    color: [u8; 4],
}

fn main() {}
