// A pool of one layout. A page holds the distance from its vertex indices to its vertices.

@group(0) @binding(0) var<storage> vertices: array<array<vec4f, 2>>;
@group(0) @binding(1) var<storage> pages: array<u32>;

@vertex
fn vs(@builtin(vertex_index) index: u32) -> Out {
    let v = vertices[pages[index >> 6] + index];
    return shade(Vertex(v[0].xyz, vec3(v[0].w, v[1].xy), v[1].zw));
}
