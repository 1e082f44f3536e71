use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        import package::lib::*;
    ",
    root = "shaders",
);

fn main() {}
