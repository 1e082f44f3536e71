use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
struct Placement {
    offset: [f32; 2],
}

#[derive(VertexLayout)]
struct Sprite {
    #[vertex(location = 1)]
    placement: Placement,
    #[vertex(location = 1)]
    depth: f32,
}

fn main() {}
