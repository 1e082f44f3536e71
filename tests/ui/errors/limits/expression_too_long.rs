#[macro_use]
mod repeat;

const SHADER: vertex_pull::Shader = repeated!([***********] "terms.wgsl");

fn main() {}
