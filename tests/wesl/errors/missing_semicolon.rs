use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        fn f() {
            @if(A) storageBarrier()
            workgroupBarrier();
        }
    ",
);

fn main() {}
