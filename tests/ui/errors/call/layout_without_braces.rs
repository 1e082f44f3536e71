use vertex_pull::{Format, Layout, Shader, pull_shader};

const POSITIONS: Layout = Layout::single(Format::Float32x4);

const SHADER: Shader = pull_shader!(
    source = "
        struct Vertex { @location(0) position: vec4f }
        @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return v.position; }
    ",
    buffers = [POSITIONS],
);

fn main() {}
