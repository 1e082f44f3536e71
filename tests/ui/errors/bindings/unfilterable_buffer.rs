use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        @group(0) @binding(0) var<uniform> camera: vec4f;
        @vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }
    ",
    unfilterable(camera),
);

fn main() {}
