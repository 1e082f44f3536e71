vertex_pull::pull_shader!(mod scene = "point.wgsl", pipelines(lit(root = "shaders")));

fn main() {}
