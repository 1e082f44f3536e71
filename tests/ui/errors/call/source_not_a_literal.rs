use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(source = include_str!("plain.wgsl"));

fn main() {}
