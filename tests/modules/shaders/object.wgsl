struct Object {
    offset: vec3f,
    scale: f32,
    tint: vec3f,
}

@group(1) @binding(0) var<uniform> object: Object;

struct Vertex {
    @location(0) position: vec2f,
    @location(1) uv: vec2f,
}

fn world(vertex: Vertex) -> vec4f {
    return vec4f(vec3f(vertex.position * object.scale, 0) + object.offset, 1);
}
