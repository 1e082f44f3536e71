use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        @group(0) @binding(0) var<uniform> weights: array<f32, 4>;
    ",
);

fn main() {}
