use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        const C = @if(A) 1;
    ",
);

fn main() {}
