@vertex
fn vs(@location(0) corner: vec2f, @location(1) sprite: vec3f, @builtin(instance_index) layer: u32) -> @builtin(position) vec4f {
    return vec4f(sprite.xy + corner * sprite.z, f32(layer) / 1024, 1);
}
