use vertex_pull::VertexLayout;

mod other {
    pub struct Vertex {
        pub position: [f32; 3],
    }
}

#[derive(VertexLayout)]
#[vertex(remote = other::Vertex)]
struct Mirror {
    position: [f32; 2],
}

fn main() {}
