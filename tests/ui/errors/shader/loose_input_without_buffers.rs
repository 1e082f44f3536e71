use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        @vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }
    ",
);

fn main() {}
