use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    normal: [f32; 2],
}

const SHADER: Shader = pull_shader!(
    source = "
        struct Vertex { @location(0) normal: vec3f }
        @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return vec4f(); }
    ",
);

fn main() {}
