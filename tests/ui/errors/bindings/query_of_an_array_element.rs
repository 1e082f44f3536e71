use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        enable wgpu_binding_array;
        @group(0) @binding(0) var maps: binding_array<texture_2d<f32>, 4>;
        @fragment fn fs() -> @location(0) vec4f { return vec4f(f32(textureNumLevels(maps[0]))); }
    ",
    texture_builtins,
);

fn main() {}
