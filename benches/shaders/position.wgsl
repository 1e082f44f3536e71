struct Vertex {
    @location(0) position: vec3f,
}

fn shade(v: Vertex) -> Out {
    return output(v.position, vec4(v.position, 1.0));
}
