use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        const C = package::materials::TINT;
    ",
    root = "shaders",
);

fn main() {}
