use vertex_pull::{Pack, Shader, pull_shader};

#[derive(Pack)]
struct Face {
    #[vertex(bits = 3)]
    side: u8,
}

const SHADER: Shader = pull_shader!(
    source = "@vertex fn vs(@location(0) side: u32) -> @builtin(position) vec4f { return vec4f(); }",
    buffers = [Face],
);

fn main() {}
