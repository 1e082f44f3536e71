struct Camera { view_proj: mat4x4f, sun: vec3f, sun_view_proj: mat4x4f }

@group(0) @binding(0) var<uniform> camera: Camera;

@group(1) @binding(0) var tile: texture_2d<f32>;
@group(1) @binding(1) var tile_sampler: sampler;

@group(2) @binding(0) var shadow_map: texture_depth_2d;
@group(2) @binding(1) var shadow_sampler: sampler_comparison;

struct Vertex { @location(0) position: vec3f, @location(1) uv: vec2f, @location(2) normal: vec3f }

struct Object { @location(3) offset: vec3f, @location(4) size: f32, @location(5) color: vec3f }

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) uv: vec2f,
    @location(2) normal: vec3f,
    @location(3) color: vec3f,
}

@vertex fn vs_shadow(v: Vertex, object: Object) -> @builtin(position) vec4f {
    return camera.sun_view_proj * vec4(v.position * object.size + object.offset, 1);
}

@vertex fn vs(v: Vertex, object: Object) -> Surface {
    let position = v.position * object.size + object.offset;
    return Surface(camera.view_proj * vec4(position, 1), position, v.uv, v.normal, object.color);
}

fn sunlight(s: Surface) -> f32 {
    let normal = normalize(s.normal);
    let seen = camera.sun_view_proj * vec4(s.position + 0.04 * normal, 1);
    let lit = textureSampleCompare(shadow_map, shadow_sampler, seen.xy * vec2(0.5, -0.5) + 0.5, seen.z);
    return lit * max(dot(normal, camera.sun), 0);
}

@fragment fn fs(s: Surface) -> @location(0) vec4f {
    let albedo = s.color * textureSample(tile, tile_sampler, s.uv * 10).rgb;
    return vec4(albedo * (0.1 + sunlight(s)), 1);
}
