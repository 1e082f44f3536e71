struct Vertex {
    @location(0) position: vec2f,
    @location(1) color: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
}

@vertex
fn vs(vertex: Vertex) -> Varyings {
    return Varyings(vec4f(vertex.position, 0, 1), vertex.color);
}

@fragment
fn fs(in: Varyings) -> @location(0) vec4f {
    return in.color;
}

// The module was made with no group for this, so an edit that reads it is turned down.
@group(0) @binding(0) var<uniform> tint: f32;
