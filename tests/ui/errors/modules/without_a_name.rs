vertex_pull::pull_shader!(pub mod = "mesh.wgsl");

fn main() {}
