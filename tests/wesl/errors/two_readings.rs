use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        const x = 1;
        fn f() -> i32 {
            @if(!A) { let x = 2; }
            return x;
        }
    ",
);

fn main() {}
