struct Triple { x: f32, y: f32, z: f32 }

@group(0) @binding(0) var<storage> positions: array<Triple>;
@group(0) @binding(1) var<storage> normals: array<Triple>;
@group(0) @binding(2) var<storage> uvs: array<vec2f>;
@group(0) @binding(3) var<storage> tangents: array<vec4f>;
@group(0) @binding(4) var<storage> colors: array<vec4f>;

@vertex
fn vs(@builtin(vertex_index) index: u32) -> Out {
    let p = positions[index];
    let n = normals[index];
    return shade(Vertex(
        vec3(p.x, p.y, p.z),
        vec3(n.x, n.y, n.z),
        uvs[index],
        tangents[index],
        colors[index],
    ));
}
