use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        enable wgpu_binding_array;
        @group(0) @binding(0) var maps: binding_array<texture_2d<f32>, 4>;
        @fragment fn fs() -> @location(0) vec4f { return textureLoad(maps[0], vec2u(), 0); }
    ",
    array_length(maps = 8),
);

fn main() {}
