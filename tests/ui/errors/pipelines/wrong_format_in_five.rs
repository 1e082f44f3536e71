#[derive(vertex_pull::VertexLayout)]
struct Vertex(u32);

vertex_pull::pull_shader!(mod scene = "point.wgsl", buffers = [Vertex],
    pipelines(a(entry = "vs"), b(entry = "vs"), c(entry = "vs"), d(entry = "vs"), e(entry = "vs")));

fn main() {}
