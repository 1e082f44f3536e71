use vertex_pull::{Attribute, Format, Layout, Shader, StepMode, pull_shader};

const LAYOUT: Layout = Layout::new(
    16,
    StepMode::Instance,
    &[Attribute::new(0, Format::Float32x4, 0)],
)
.with_divisor(0);

const SHADER: Shader = pull_shader!(
    source = "
        struct Vertex { @location(0) position: vec4f }
        @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return v.position; }
    ",
    buffers = [{ LAYOUT }],
);

fn main() {}
