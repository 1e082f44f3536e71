use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
#[vertex(step = Instance)]
struct Vertex {
    position: [f32; 3],
}

fn main() {}
