use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct GlyphInstance {
    corner: [f32; 4],
}

const SHADER: Shader = pull_shader!(
    source = "
        struct GlyphInstance { @location(0) corner: vec4f }
        @vertex fn vs(g: GlyphInstance) -> @builtin(position) vec4f { return g.corner; }
    ",
);

fn main() {}
