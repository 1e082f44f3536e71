@vertex
fn vs(vertex: Vertex) -> @builtin(position) vec4f {
    return camera.light * world(vertex);
}
