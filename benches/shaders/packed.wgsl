struct Vertex {
    @location(0) position: vec4f,
    @location(1) normal: vec4f,
    @location(2) uv: vec2f,
}

fn shade(v: Vertex) -> Out {
    return output(v.position.xyz, v.normal + vec4(v.uv, v.position.zw));
}
