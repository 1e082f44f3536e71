use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "@vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }",
    root = ".",
);

fn main() {}
