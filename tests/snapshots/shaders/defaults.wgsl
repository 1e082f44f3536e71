struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f, // never read
    @location(2) uv: vec2f,
}
struct Instance { @location(3) place: vec4f }

@group(0) @binding(0) var<uniform> camera: mat4x4f;

@vertex
fn vs(vertex: Vertex, instance: Instance) -> @builtin(position) vec4f {
    return camera * vec4f(vertex.position + vec3f(vertex.uv, 0), 1) + instance.place;
}
