const SHADER: vertex_pull::Shader =
    vertex_pull::pull_shader!(["types.wgsl", "unknown_extension.wgsl"]);

fn main() {}
