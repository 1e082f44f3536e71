use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        const C = package::lib::SECRET;
    ",
    root = "shaders",
);

fn main() {}
