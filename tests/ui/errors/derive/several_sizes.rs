use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    #[vertex(format = Unorm8x2)]
    uv: [u16; 2],
    model: [f32; 16],
}

fn main() {}
