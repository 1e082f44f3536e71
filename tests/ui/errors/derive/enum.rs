use vertex_pull::VertexLayout;

#[derive(VertexLayout)]
enum Vertex {
    Flat([f32; 2]),
    Deep([f32; 3]),
}

fn main() {}
