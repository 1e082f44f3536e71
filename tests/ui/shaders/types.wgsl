struct Vertex {
    @location(0) position: vec3f,
    @location(1) color: vec4f,
}

struct Instance {
    @location(2) offset: vec3f,
}
