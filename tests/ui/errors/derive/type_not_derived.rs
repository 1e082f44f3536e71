use vertex_pull::VertexLayout;

struct Color([u8; 4]);

#[derive(VertexLayout)]
struct Vertex {
    color: Color,
}

fn main() {}
