struct Vertex;

impl Vertex {
    const SHADER: vertex_pull::Shader<'static> =
        vertex_pull::pull_shader!(source = "const unused = 1;", buffers = [Self]);
}

fn main() {}
