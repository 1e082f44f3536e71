use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!("brackets.wgsl");

fn main() {}
