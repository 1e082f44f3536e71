use vertex_pull::VertexLayout;

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex(#[vertex(format = Float32x2, through = 2)] f32, f32);

fn main() {}
