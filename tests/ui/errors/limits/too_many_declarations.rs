#[macro_use]
mod repeat;

const SHADER: vertex_pull::Shader = repeated!([*************] "constants.wgsl");

fn main() {}
