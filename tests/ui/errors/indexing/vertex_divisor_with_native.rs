use vertex_pull::{Format, Layout, Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "@vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }",
    buffers = [{ Layout::single(Format::Float32x4).with_divisor(3) }],
    fetch = native,
);

fn main() {}
