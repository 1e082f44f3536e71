vertex_pull::pull_shader!(mod mesh = "mesh.wgsl", pipelines(lit(types = glam)));

fn main() {}
