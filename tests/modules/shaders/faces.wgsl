struct Vertex { @location(0) position: vec3f, @location(7) tint: vec2f }

@group(0) @binding(0) var<storage, read_write> heights: array<f32>;

fn neighbour(i: u32) -> Vertex { return Vertex(); }

@vertex fn vs_plain(@location(0) position: vec3f) -> @builtin(position) vec4f {
    return vec4f(position, 1);
}

@vertex fn vs_outline(@builtin(vertex_index) i: u32, v: Vertex) -> @builtin(position) vec4f {
    return vec4f(v.position - neighbour(i + 1).position, v.tint.x);
}

@compute @workgroup_size(1) fn measure() { heights[0] = neighbour(0).position.y; }

@compute @workgroup_size(1) fn clear() { heights[0] = 0; }
