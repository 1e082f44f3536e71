use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    #[vertex(location = 4294967296)]
    color: [u8; 4],
}

fn main() {}
