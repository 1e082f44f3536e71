#[derive(vertex_pull::VertexLayout)]
struct Vertex {
    position: [u32; 4],
}

vertex_pull::pull_shader!(mod mesh = source = "
    struct Vertex { @location(0) position: vec4f }
    @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return v.position; }
", buffers = [Vertex]);

fn main() {}
