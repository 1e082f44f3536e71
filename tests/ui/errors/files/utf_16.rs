use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!("utf_16.wgsl");

fn main() {}
