//! Every kind of item that a module holds.
enable wgpu_binding_array;

/// The most lights that a scene has.
const MAX_LIGHTS = 8u;
@id(3) override steps: u32;
override gamma = 2.2;

/// One object's place.
struct Object { scale: f32, rotation: mat3x3f }
struct Lights { count: u32, colors: array<vec3f> }

var<immediate> time: f32;
@group(0) @binding(0) var<uniform> object: Object;
@group(0) @binding(1) var<storage> lights: Lights;
@group(1) @binding(0) var heights: texture_2d<f32>;
@group(1) @binding(1) var nearest: sampler;
@group(1) @binding(2) var layers: binding_array<texture_2d<f32>>;
@group(1) @binding(3) var picked: texture_storage_2d<r32uint, write>;

@vertex fn vs() -> @builtin(position) vec4f { return vec4f(object.rotation[0], time); }

@fragment
fn fs() -> @location(0) vec4f {
    textureStore(picked, vec2u(), vec4u(steps, lights.count, MAX_LIGHTS, 0));
    return gamma * textureSample(heights, nearest, vec2f()) + textureLoad(layers[1], vec2u(), 0);
}
