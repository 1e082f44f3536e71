use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    #[vertex(format = Unorm8x4)]
    joints: [u8; 4],
}

const SHADER: Shader = pull_shader!(
    source = "
        struct Vertex { @location(0) joints: vec4u }
        @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return vec4f(v.joints); }
    ",
);

fn main() {}
