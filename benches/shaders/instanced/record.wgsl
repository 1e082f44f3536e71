struct Record { a: vec4f, b: vec4f }

@group(0) @binding(0) var<storage> vertices: array<Record>;
@group(0) @binding(1) var<storage> models: array<mat4x4f>;

@vertex
fn vs(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Out {
    let v = vertices[index];
    let m = models[instance];
    return shade(Vertex(v.a.xyz, vec3(v.a.w, v.b.xy), v.b.zw, m[0], m[1], m[2], m[3]));
}
