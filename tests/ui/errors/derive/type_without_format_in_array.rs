use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    ids: [u64; 2],
}

fn main() {}
