use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    position: [f32; 3],
    #[vertex(skip)]
    cache: [u8; 1 << 32],
}

fn main() {}
