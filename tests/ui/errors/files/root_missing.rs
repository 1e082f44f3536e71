const SHADER: vertex_pull::Shader = vertex_pull::pull_shader!("types.wgsl", root = "shader");

fn main() {}
