use vertex_pull::VertexLayout;

struct Color([u8; 4]);

impl vertex_pull::VertexField for Color {
    const FORMAT: vertex_pull::FieldFormat =
        vertex_pull::FieldFormat::single(vertex_pull::Format::Float32x4);
}

#[derive(VertexLayout)]
struct Vertex {
    color: Color,
}

fn main() {}
