use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
union Vertex {
    float: f32,
    bits: u32,
}

fn main() {}
