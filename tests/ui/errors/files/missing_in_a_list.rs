use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(["type.wgsl", "stage.wgsl"]);

fn main() {}
