use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
#[vertex(location = u32::MAX)]
struct Vertex {
    model: [[f32; 4]; 4],
}

fn main() {}
