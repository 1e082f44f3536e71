use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!("plain.wgsl", grop = 1);
const _: () = assert!(SHADER.buffers().is_empty());

fn main() {}
