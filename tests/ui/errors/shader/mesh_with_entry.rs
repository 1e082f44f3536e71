const SHADER: vertex_pull::Shader =
    vertex_pull::pull_shader!(source = "const unused = 1;", entry = "vs", mesh = "ms");

fn main() {}
