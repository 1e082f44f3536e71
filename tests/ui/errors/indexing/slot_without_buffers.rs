use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    "neighbour.wgsl",
    buffers = [],
    load(neighbour = slot(0)),
);

fn main() {}
