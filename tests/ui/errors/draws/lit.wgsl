struct Vertex { @location(0) position: vec4f }

@group(0) @binding(0) var<uniform> camera: mat4x4f;
@group(1) @binding(0) var<uniform> model: mat4x4f;

@vertex fn vs(vertex: Vertex) -> @builtin(position) vec4f {
    return camera * model * vertex.position;
}
