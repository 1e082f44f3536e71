@group(0) @binding(0) var atlas: texture_2d<f32>;

fn load_weight(i: u32) -> f32 { return 0; }

@vertex
fn vs(@location(0) position: vec3f, @location(1) color: vec4f, @location(2) shift: vec3f) -> @builtin(position) vec4f {
    return color * vec4f(position + shift, load_weight(textureNumLevels(atlas)));
}
