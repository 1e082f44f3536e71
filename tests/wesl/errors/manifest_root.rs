use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!("shaders/project/main.wesl");

fn main() {}
