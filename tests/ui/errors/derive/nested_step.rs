use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
#[vertex(step = instance)]
struct Placement {
    offset: [f32; 2],
}

#[derive(VertexLayout)]
struct Sprite {
    placement: Placement,
}

fn main() {}
