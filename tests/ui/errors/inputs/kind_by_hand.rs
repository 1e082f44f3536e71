use vertex_pull::{Format, Layout, Shader, pull_shader};

const LAYOUT: Layout = Layout::single(Format::Sint16x4);

const SHADER: Shader = pull_shader!(
    source = "
        struct Vertex { @location(0) position: vec4f }
        @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return v.position; }
    ",
    buffers = [{ LAYOUT }],
);

fn main() {}
