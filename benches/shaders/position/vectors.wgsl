@group(0) @binding(0) var<storage> vertices: array<vec4f>;

@vertex
fn vs(@builtin(vertex_index) index: u32) -> Out {
    return shade(Vertex(vertices[index * 4].xyz));
}
