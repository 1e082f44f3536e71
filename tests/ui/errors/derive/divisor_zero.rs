use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
#[vertex(step = instance, divisor = 0)]
struct Vertex {
    position: [f32; 3],
}

fn main() {}
