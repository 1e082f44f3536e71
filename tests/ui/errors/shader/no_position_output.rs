use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        @vertex fn vs() -> @location(0) vec4f { return vec4f(); }
    ",
);

fn main() {}
