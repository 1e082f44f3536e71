use vertex_pull::{Format, Layout, Shader, pull_shader};

const POSITIONS: Layout = Layout::single(Format::Float32x4);

const SHADER: Shader = pull_shader!(
    "point.wgsl",
    buffers = [{ POSITIONS }],
    defaults(colour = [1, 1, 1, 1], id = 0),
);

fn main() {}
