use vertex_pull::VertexLayout;

mod other {
    pub struct Vertex {
        pub position: [f32; 3],
    }
}

#[derive(VertexLayout)]
#[vertex(remote = other::Vertex)]
struct Mirror {
    #[vertex(skip)]
    position: [f32; 3],
    #[vertex(skip)]
    extra: f32,
}

#[derive(VertexLayout)]
struct Vertex {
    inner: Mirror,
}

fn main() {}
