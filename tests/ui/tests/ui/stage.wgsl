@vertex
fn vs(v: Vertex, i: Instance) -> @builtin(position) vec4f {
    return vec4f(v.position + i.offset, v.color.a);
}
