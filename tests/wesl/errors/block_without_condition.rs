use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        @if(A) const B = 1;
        { const C = 1; }
    ",
);

fn main() {}
