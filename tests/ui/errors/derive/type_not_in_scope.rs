use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    position: Position,
}

fn main() {}
