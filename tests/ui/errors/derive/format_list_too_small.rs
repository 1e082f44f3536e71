use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    #[vertex(format = [Float32x4; 3])]
    model: [f32; 16],
}

fn main() {}
