use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        fn f(gain: f32) -> f32 { return gain * package::lib::gain; }
    ",
    root = "shaders",
);

fn main() {}
