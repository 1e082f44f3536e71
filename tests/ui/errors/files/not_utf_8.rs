use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!("latin_1.wgsl");

fn main() {}
