use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
#[vertex(step = 1, divisor = 2)]
struct Vertex {
    position: [f32; 3],
}

fn main() {}
