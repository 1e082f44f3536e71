@group(0) @binding(0) var<uniform> tint: vec4f;
@group(0) @binding(1) var albedo: texture_2d<f32>;
@group(0) @binding(2) var linear: sampler;

@vertex
fn vs() -> @builtin(position) vec4f {
    return vec4f();
}

@fragment
fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return tint * textureSample(albedo, linear, at.xy);
}
