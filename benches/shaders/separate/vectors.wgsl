@group(0) @binding(0) var<storage> positions: array<f32>;
@group(0) @binding(1) var<storage> normals: array<f32>;
@group(0) @binding(2) var<storage> uvs: array<vec2f>;
@group(0) @binding(3) var<storage> tangents: array<vec4f>;
@group(0) @binding(4) var<storage> colors: array<vec4f>;

@vertex
fn vs(@builtin(vertex_index) index: u32) -> Out {
    let at = index * 3;
    return shade(Vertex(
        vec3(positions[at], positions[at + 1], positions[at + 2]),
        vec3(normals[at], normals[at + 1], normals[at + 2]),
        uvs[index],
        tangents[index],
        colors[index],
    ));
}
