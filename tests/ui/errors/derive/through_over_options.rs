use vertex_pull::VertexLayout;

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    #[vertex(format = Float32x2, through = y)]
    x: f32,
    #[vertex(location = 3)]
    y: f32,
}

fn main() {}
