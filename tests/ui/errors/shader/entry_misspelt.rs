use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        @vertex fn vs_main() -> @builtin(position) vec4f { return vec4f(); }
    ",
    entry = "vs_mian",
);

fn main() {}
