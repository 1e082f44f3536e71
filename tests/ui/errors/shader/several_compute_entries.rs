use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        @compute @workgroup_size(1) fn skin() {}
        @compute @workgroup_size(1) fn cull() {}
    ",
);

fn main() {}
