use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    position: [f32; 4],
}

#[repr(C)]
#[derive(VertexLayout)]
#[vertex(location = 1, step = instance, divisor = 2)]
struct Tree {
    offset: [f32; 4],
}

const SHADER: Shader = pull_shader!(
    source = "
        struct Both { @location(0) position: vec4f, @location(1) offset: vec4f }
        @vertex fn vs(b: Both) -> @builtin(position) vec4f { return b.position + b.offset; }
    ",
    buffers = [pool(Vertex), placed(Tree)],
);

fn main() {}
