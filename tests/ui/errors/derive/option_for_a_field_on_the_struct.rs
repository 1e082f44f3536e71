use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
#[vertex(format = Float32x3)]
struct Vertex {
    position: [f32; 3],
}

fn main() {}
