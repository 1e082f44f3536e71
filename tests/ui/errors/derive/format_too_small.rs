use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    #[vertex(format = Float32x2)]
    position: [f32; 3],
}

fn main() {}
