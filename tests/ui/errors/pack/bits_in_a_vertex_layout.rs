use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Face {
    #[vertex(bits = 3)]
    side: u8,
}

fn main() {}
