use vertex_pull::VertexLayout;

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    #[vertex(format = Float32x2, through = botom)]
    top: f32,
    bottom: f32,
}

fn main() {}
