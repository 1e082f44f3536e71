use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        const\u{a0}SCALE = 2.0;
        @vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }
    ",
);

fn main() {}
