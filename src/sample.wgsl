/// The most lights that a scene may have.
const MAX_LIGHTS = 8u;

/// How bright a surface is without any light.
override ambient = 0.1;

/// Where the scene is seen from.
struct Camera {
    eye: vec3f,
    view_proj: mat4x4f,
}

/// A light that is far away.
struct Light {
    direction: vec3f,
    strength: f32,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<storage> lights: array<Light>;
@group(1) @binding(0) var albedo: texture_2d<f32>;
@group(1) @binding(1) var albedo_sampler: sampler;

struct Vertex { @location(0) position: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f }
struct Instance { @location(3) offset: vec3f }
struct Surface { @builtin(position) clip: vec4f, @location(0) normal: vec3f, @location(1) uv: vec2f }

@vertex fn vs(v: Vertex, i: Instance) -> Surface {
    return Surface(camera.view_proj * vec4(v.position + i.offset - camera.eye, 1), v.normal, v.uv);
}

@fragment fn fs(s: Surface) -> @location(0) vec4f {
    var light = ambient;
    for (var i = 0u; i < min(arrayLength(&lights), MAX_LIGHTS); i++) {
        light += lights[i].strength * max(dot(s.normal, lights[i].direction), 0);
    }
    return textureSample(albedo, albedo_sampler, s.uv) * vec4(vec3(light), 1);
}
