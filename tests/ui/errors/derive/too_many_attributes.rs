use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    position: [f32; 3],
    bones: [[[f32; 4]; 4]; 16],
}

fn main() {}
