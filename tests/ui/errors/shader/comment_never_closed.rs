use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        /* an outer comment /* and an inner one */
        @vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }
    ",
);

fn main() {}
