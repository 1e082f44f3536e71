struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
}

fn shade(v: Vertex) -> Out {
    return output(v.position, vec4(v.normal * v.uv.x, v.position.z + v.uv.y));
}
