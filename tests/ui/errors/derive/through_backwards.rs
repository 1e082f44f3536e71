use vertex_pull::VertexLayout;

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    top: f32,
    #[vertex(format = Float32x2, through = top)]
    bottom: f32,
}

fn main() {}
