use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    #[vertex(format = Unorm8X4)]
    color: [u8; 4],
}

fn main() {}
