use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Rock {
    position: [f32; 3],
}

const SHADER: Shader = pull_shader!(
    source = "
        fn index(i: u32) -> u32 { return 0; }
        @vertex fn vs(@location(0) position: vec3f) -> @builtin(position) vec4f { return vec4f(); }
    ",
    buffers = [Rock],
    load(index = indices(0)),
);

fn main() {}
