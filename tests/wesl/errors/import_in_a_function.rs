use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        fn f() { import package::lib::shade; }
    ",
    root = "shaders",
);

fn main() {}
