use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!("plain.wgsl", group = -1);

fn main() {}
