use vertex_pull::{Format, Layout, Shader, pull_shader};

const POSITIONS: Layout = Layout::single(Format::Float32x4);

const SHADER: Shader = pull_shader!(
    "neighbour.wgsl",
    buffers = [{ POSITIONS }],
    load(neighbour = slot(1)),
);

fn main() {}
