use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Face {
    #[vertex(format = Frame32)]
    frame: u32,
}

fn main() {}
