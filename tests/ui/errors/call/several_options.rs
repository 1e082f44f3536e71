use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!("plain.wgsl", bufers = [], group = "1", fetch = storge);

fn main() {}
