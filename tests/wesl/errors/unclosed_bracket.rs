use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        @if(A) fn f() {
        fn g() {}
    ",
);

fn main() {}
