use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        import lib;
        fn f() -> f32 { return lib::shade(); }
    ",
    root = "shaders",
);

fn main() {}
