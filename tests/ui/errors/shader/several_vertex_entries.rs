use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        @vertex fn near() -> @builtin(position) vec4f { return vec4f(); }
        @vertex fn far() -> @builtin(position) vec4f { return vec4f(); }
    ",
);

fn main() {}
