use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "@compute @workgroup_size(1) fn cs() {}",
    merge_instances = 6,
);

fn main() {}
