use vertex_pull::{Pack, Packed, Shader, pull_shader};

#[derive(Pack)]
struct Face {
    #[vertex(bits = 8, grid = 0.25)]
    side: f32,
}

const SHADER: Shader = pull_shader!(
    source = "@vertex fn vs(@location(0) side: f32) -> @builtin(position) vec4f { return vec4f(); }",
    buffers = [Packed<Face>],
);

fn main() {}
