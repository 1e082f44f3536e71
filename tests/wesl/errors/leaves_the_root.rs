use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        const C = super::super::util::K;
    ",
    root = "shaders",
);

fn main() {}
