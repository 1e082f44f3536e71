@group(0) @binding(0) var<storage> vertices: array<vec4f>;

@vertex
fn vs(@builtin(vertex_index) index: u32) -> Out {
    let at = index << 2u;
    let a = vertices[at];
    let b = vertices[at + 1];
    return shade(Vertex(a.xyz, vec3(a.w, b.xy), b.zw, vertices[at + 2], vertices[at + 3]));
}
