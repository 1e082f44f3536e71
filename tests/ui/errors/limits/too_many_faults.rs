use vertex_pull::{Attribute, Format, Layout, Shader, StepMode, pull_shader};

const ATTRIBUTES: &[Attribute] = &[Attribute::new(0, Format::Uint32, 4); 64];
const LAYOUT: Layout = Layout::new(4, StepMode::Vertex, ATTRIBUTES);

const SHADER: Shader = pull_shader!(
    source = "
        @vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }
    ",
    buffers = [{ LAYOUT }, { LAYOUT }],
);

fn main() {}
