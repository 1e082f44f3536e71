@group(0) @binding(0) var<storage> vertices: array<vec4u>;

@vertex
fn vs(@builtin(vertex_index) index: u32) -> Out {
    let v = vertices[index];
    let position = vec4(unpack2x16snorm(v.x), unpack2x16snorm(v.y));
    let normal = (vec4(v.z) >> vec4u(0, 10, 20, 30)) & vec4u(1023, 1023, 1023, 3);
    return shade(Vertex(position, vec4f(normal) / vec4f(1023, 1023, 1023, 3), unpack2x16unorm(v.w)));
}
