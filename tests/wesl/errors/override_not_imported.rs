use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        fn f() -> f32 { return gain * package::lib::shade(); }
    ",
    root = "shaders",
);

fn main() {}
