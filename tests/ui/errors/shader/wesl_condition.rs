use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        @if(SKINNED) const JOINTS = 4;
        @vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }
    ",
);

fn main() {}
