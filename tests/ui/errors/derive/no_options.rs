use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    #[vertex]
    position: [f32; 3],
}

fn main() {}
