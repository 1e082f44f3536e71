use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    joints: vertex_pull::packed::Unorm8x4,
}

const SHADER: Shader = pull_shader!(
    source = "
        struct Vertex { @location(0) joints: vec4u }
        @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return vec4f(v.joints); }
    ",
);

fn main() {}
