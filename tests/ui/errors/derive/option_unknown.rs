use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
#[vertex(normalized)]
struct Vertex {
    position: [f32; 3],
}

fn main() {}
