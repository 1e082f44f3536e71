use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
#[vertex(crate = "vertex_pull")]
struct Vertex {
    position: [f32; 3],
}

fn main() {}
