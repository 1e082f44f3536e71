@group(0) @binding(0) var<storage> vertices: array<vec4f>;
@group(0) @binding(1) var<storage> columns: array<vec4f>;

@vertex
fn vs(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Out {
    let a = vertices[index * 2];
    let b = vertices[index * 2 + 1];
    let at = instance * 4;
    let m = mat4x4(columns[at], columns[at + 1], columns[at + 2], columns[at + 3]);
    return shade(Vertex(a.xyz, vec3(a.w, b.xy), b.zw, m[0], m[1], m[2], m[3]));
}
