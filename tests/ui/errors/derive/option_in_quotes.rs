use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    #[vertex(format = "unorm8x4")]
    color: [u8; 4],
}

fn main() {}
