struct Out {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) color: vec4f,
}

// The position depends on every input, so that a driver cannot put off a load until after culling.
fn output(position: vec3f, color: vec4f) -> Out {
    return Out(vec4(vec3(position.xy, 0.5) + dot(color, vec4(1e-6)), 1.0), color);
}

@fragment
fn fs(in: Out) -> @location(0) vec4f {
    return in.color;
}
