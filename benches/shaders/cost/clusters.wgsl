// Clusters of up to 32 triangles. Indices have 32 bits and count vertices, so there is no page table.

struct Cluster { first_index: u32, last_corner: u32, placement: u32 }

@group(0) @binding(0) var<storage> vertices: array<array<vec4f, 2>>;
@group(0) @binding(1) var<storage> indices: array<u32>;
@group(0) @binding(2) var<storage> clusters: array<Cluster>;
@group(0) @binding(3) var<storage> places: array<vec4f>;

@vertex
fn vs(@builtin(vertex_index) index: u32) -> Out {
    let cluster = clusters[index / 96];
    let v = vertices[indices[cluster.first_index + min(index % 96, cluster.last_corner)]];
    return shade(Vertex(v[0].xyz, vec3(v[0].w, v[1].xy), v[1].zw, places[cluster.placement]));
}
