use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        @group(0) @binding(0) var<uniform> tint: vec4f;
        @group(0) @binding(0) var map: texture_2d<f32>;
        @fragment fn flat() -> @location(0) vec4f { return tint; }
        @fragment fn mapped() -> @location(0) vec4f { return textureLoad(map, vec2u(), 0); }
    ",
);

fn main() {}
