use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Inner {
    #[vertex(fromat = Unorm8x4)]
    color: [u8; 4],
}

#[derive(VertexLayout)]
struct Vertex {
    inner: Inner,
}

const _: () = assert!(Vertex::LAYOUT.len() == 1);

fn main() {}
