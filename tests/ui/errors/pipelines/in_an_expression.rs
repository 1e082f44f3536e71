const SHADER: vertex_pull::Shader = vertex_pull::pull_shader!("point.wgsl", pipelines(lit));

fn main() {}
