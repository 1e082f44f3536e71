@group(0) @binding(0) var<storage> vertices: array<array<vec4f, 2>>;

@vertex
fn vs(@builtin(vertex_index) index: u32) -> Out {
    let v = vertices[index];
    return shade(Vertex(v[0].xyz, vec3(v[0].w, v[1].xy), v[1].zw));
}
