fn load_height(i: u32) -> f32 { return 0; }

@vertex
fn vs(@location(0) position: vec3f, @location(1) tangent: vec4f, @location(2) tint: vec3f) -> @builtin(position) vec4f {
    return tangent + vec4f(position * tint, load_height(7));
}
