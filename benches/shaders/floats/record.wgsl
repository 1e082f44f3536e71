struct Record { a: vec4f, b: vec4f, tangent: vec4f, color: vec4f }

@group(0) @binding(0) var<storage> vertices: array<Record>;

@vertex
fn vs(@builtin(vertex_index) index: u32) -> Out {
    let v = vertices[index];
    return shade(Vertex(v.a.xyz, vec3(v.a.w, v.b.xy), v.b.zw, v.tangent, v.color));
}
