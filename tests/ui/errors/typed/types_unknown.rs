vertex_pull::pull_shader!(mod mesh = "mesh.wgsl", types = nalgebra);

fn main() {}
