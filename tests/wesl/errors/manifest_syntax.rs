use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!("shaders/broken/main.wesl");

fn main() {}
