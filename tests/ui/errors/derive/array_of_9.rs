use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    normal: [f32; 9],
}

fn main() {}
