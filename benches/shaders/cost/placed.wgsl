struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) place: vec4f,
}

fn shade(v: Vertex) -> Out {
    let position = v.position * v.place.w + v.place.xyz;
    return output(position, vec4(v.normal * v.uv.x, position.z + v.uv.y));
}
