use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!("plain.wgsl", params = (0, 1, 2));

fn main() {}
