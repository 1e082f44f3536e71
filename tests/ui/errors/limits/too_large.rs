#[macro_use]
mod repeat;

const SHADER: vertex_pull::Shader = repeated!([*************] "kilobyte.wgsl");

fn main() {}
