vertex_pull::pull_shader!(mod scene = "point.wgsl", pipelines(shadow(entry = "vz")));

fn main() {}
