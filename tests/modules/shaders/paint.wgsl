@group(1) @binding(0) var<uniform> alpha: f32;

@fragment
fn fs(@location(0) color: vec3f) -> @location(0) vec4f {
    return vec4f(color, alpha);
}
