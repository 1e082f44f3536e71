use vertex_pull::VertexLayout;

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    #[vertex(format = Uint32x2, through = id)]
    kind: u8,
    id: u32,
}

fn main() {}
