use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    position: [f32; 4],
}

const SHADER: Shader = pull_shader!(
    source = "
        enable wgpu_f64;
        struct Vertex { @location(0) position: vec4<f64> }
        @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return vec4f(v.position); }
    ",
);

fn main() {}
