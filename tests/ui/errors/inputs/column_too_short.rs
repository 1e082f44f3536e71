use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    axes: [[f32; 3]; 2],
}

const SHADER: Shader = pull_shader!(
    source = "
        struct Vertex { @location(0) x: vec4f, @location(1) y: vec3f }
        @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return vec4f(); }
    ",
);

fn main() {}
