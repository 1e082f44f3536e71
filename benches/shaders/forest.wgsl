struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
}

struct Tree {
    @location(3) root_and_size: vec4f,
    @location(4) turn: vec4f,
}

fn rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

fn shade(v: Vertex, tree: Tree) -> Out {
    let position = rotate(tree.turn, v.position) * tree.root_and_size.w + tree.root_and_size.xyz;
    return output(position, vec4(rotate(tree.turn, v.normal) * v.uv.x, 2 + v.uv.y + position.z));
}
