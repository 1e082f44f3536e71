use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    #[vertex(format = Unorm8x4 location = 1)]
    color: [u8; 4],
}

fn main() {}
