@vertex
fn vs(v: Vertex) -> @builtin(position) vec4f {
    return v.position;
}
