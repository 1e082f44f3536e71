use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    #[vertex(step = instance)]
    color: [u8; 4],
}

fn main() {}
