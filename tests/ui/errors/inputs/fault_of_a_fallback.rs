use vertex_pull::{Format, Layout, Shader, pull_shader};

// Of the fallback alone.
const NARROW: Shader = pull_shader!(
    source = "@vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }",
    buffers = [{ Layout::single(Format::Snorm16x3) }],
    fallback = native,
);

// Of both, and reported once.
const UNSIGNED: Shader = pull_shader!(
    source = "@vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }",
    buffers = [{ Layout::single(Format::Uint32) }],
    fallback = native,
);

fn main() {}
