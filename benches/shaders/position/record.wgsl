struct Record { position: vec3f, rest: array<vec4f, 3> }

@group(0) @binding(0) var<storage> vertices: array<Record>;

@vertex
fn vs(@builtin(vertex_index) index: u32) -> Out {
    return shade(Vertex(vertices[index].position));
}
