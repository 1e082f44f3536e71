use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
#[vertex(divisor = 4)]
struct Vertex {
    position: [f32; 3],
}

fn main() {}
