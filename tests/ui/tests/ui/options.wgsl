enable wgpu_binding_array;

@group(0) @binding(0) var<uniform> camera: mat4x4f;
@group(0) @binding(1) var heights: texture_2d<f32>;
@group(0) @binding(2) var nearest: sampler;
@group(3) @binding(0) var maps: binding_array<texture_2d<f32>>;

override scale = 1.0;

struct Point {
    @location(0) position: vec2f,
}

fn neighbor(i: u32) -> Point { return Point(); }
fn record(i: u32, p: Point) {}
fn take(i: u32) -> Point { return Point(); }
fn give(i: u32, p: Point) {}

@vertex
fn vs(p: Point, @builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return camera * vec4f(p.position, neighbor(i + 1).position) * scale;
}

@fragment
fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f {
    record(0, take(1));
    give(textureNumLevels(heights), Point(at.xy));
    return textureSample(heights, nearest, at.xy) + textureLoad(maps[0], vec2u(), 0);
}
