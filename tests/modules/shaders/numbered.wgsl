struct Vertex { @location(0) position: vec2f, @location(1) uv: vec2f }
struct Surface { @location(0) albedo: vec4f, @location(1) normal: vec4f }

@id(0) override gain = 1.0;
@id(1) override bias = 0.0;

@group(0) @binding(0) var<uniform> near: f32;
@group(0) @binding(1) var<uniform> far: f32;

@vertex fn vs(v: Vertex) -> @builtin(position) vec4f {
    return vec4f(v.position + v.uv.xy, near, far);
}

@fragment fn fs() -> Surface {
    return Surface(vec4f(gain), vec4f(bias));
}
