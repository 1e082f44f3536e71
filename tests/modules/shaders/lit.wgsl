@group(2) @binding(0) var albedo: texture_2d<f32>;
@group(2) @binding(1) var nearest: sampler;
@group(2) @binding(2) var shadow_map: texture_depth_2d;
@group(2) @binding(3) var nearer: sampler_comparison;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) light: vec3f,
}

@vertex
fn vs(vertex: Vertex) -> Varyings {
    let position = world(vertex);
    return Varyings(camera.view_proj * position, vertex.uv, (camera.light * position).xyz);
}

@fragment
fn fs(in: Varyings) -> @location(0) vec4f {
    let at = in.light.xy * vec2f(0.5, -0.5) + 0.5;
    let lit = textureSampleCompare(shadow_map, nearer, at, in.light.z - 0.01);
    let color = textureSample(albedo, nearest, in.uv).rgb * object.tint;
    return vec4f(color * mix(camera.ambient, 1, lit), 1);
}
