use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!("plain.wgsl", fallback = storage);

fn main() {}
