enable f16;
enable wgpu_binding_array;

struct Point {
    @location(0) weight: f16,
    @location(1) position: vec3h,
    @location(2) id: vec2i,
}

@group(0) @binding(0) var atlas: texture_2d<f32>;
@group(0) @binding(1) var layers: binding_array<texture_2d<f32>>;

@vertex
fn other() -> @builtin(position) vec4f {
    return vec4f();
}

@vertex
fn vs(point: Point) -> @builtin(position) vec4f {
    return vec4f(vec3f(point.position * point.weight), f32(point.id.x));
}

@fragment
fn levels() -> @location(0) vec4f {
    return textureLoad(layers[1], vec2u(), textureNumLevels(atlas) - 1);
}

@fragment
fn black() -> @location(0) vec4f {
    return vec4f();
}
