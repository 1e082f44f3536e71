use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        @group(0) @binding(0) var map: texture_2d<f32>;
        @vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }
    ",
    dynamic_offset(map),
);

fn main() {}
