use vertex_pull::VertexLayout;

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    #[vertex(format = Float32x4, through = z)]
    x: f32,
    y: f32,
    z: f32,
}

fn main() {}
