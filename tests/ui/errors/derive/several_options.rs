use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
#[vertex(step = instanse)]
struct Vertex {
    #[vertex(fromat = Unorm8x4, location = -1)]
    color: u32,
    #[vertex(skip, location = 3)]
    pad: u32,
}

fn main() {}
