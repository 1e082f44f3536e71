struct Vertex {
    @location(0) position: vec4f,
    @location(1) color: vec4f,
}
