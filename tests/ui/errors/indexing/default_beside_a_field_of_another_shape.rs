use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Joint {
    turn: [f32; 4],
}

const SHADER: Shader = pull_shader!(
    source = "struct Joint { turn: mat2x2f } fn joint(i: u32) -> Joint { return Joint(); }",
    load(joint = Joint),
    defaults(turn = [[1, 0], [0, 1]]),
);

fn main() {}
