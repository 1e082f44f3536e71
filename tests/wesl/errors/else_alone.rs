use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        @else const C = 1;
    ",
);

fn main() {}
