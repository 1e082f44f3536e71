use vertex_pull::{Shader, VertexLayout, pull_shader};

#[repr(C)]
#[derive(VertexLayout)]
struct Rock {
    position: [f32; 3],
}

const SHADER: Shader = pull_shader!(
    source = "
        @vertex fn vs(@builtin(vertex_index) i: u32, @location(0) position: vec3f) -> @builtin(position) vec4f {
            return vec4(position, f32(i % 3));
        }
    ",
    buffers = [pool(Rock)],
);

fn main() {}
