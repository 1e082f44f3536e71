use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Rock {
    position: [f32; 3],
}

#[repr(C)]
#[derive(VertexLayout)]
struct Hero {
    position: [f32; 3],
    color: [f32; 4],
}

const SHADER: Shader = pull_shader!(
    source = "
        @vertex fn vs(@location(0) position: vec3f, @location(1) color: vec4f) -> @builtin(position) vec4f { return vec4f(); }
    ",
    buffers = [pool(Hero, Rock)],
);

fn main() {}
