use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Vertex<T> {
    #[vertex(format = Unorm8x4)]
    color: T,
}

const LAYOUT: vertex_pull::Layout = Vertex::<u16>::LAYOUT;

fn main() {}
