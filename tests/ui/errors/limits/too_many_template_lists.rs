use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!("template_lists.wgsl");

fn main() {}
