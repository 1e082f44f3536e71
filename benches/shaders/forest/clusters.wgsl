// Clusters of 32 triangles, over vertices of one layout and 32-bit indices that need no base.

struct Cluster { first_index: u32, last_corner: u32, placement: u32, padding: u32 }
struct Stored { a: vec4f, b: vec4f }

@group(0) @binding(0) var<storage> vertices: array<Stored>;
@group(0) @binding(1) var<storage> indices: array<u32>;
@group(0) @binding(2) var<storage> trees: array<Stored>;
@group(0) @binding(3) var<storage> clusters: array<Cluster>;

@vertex
fn vs(@builtin(vertex_index) index: u32) -> Out {
    let cluster = clusters[index / 96];
    let v = vertices[indices[cluster.first_index + min(index % 96, cluster.last_corner)]];
    let tree = trees[cluster.placement];
    return shade(Vertex(v.a.xyz, vec3(v.a.w, v.b.xy), v.b.zw), Tree(tree.a, tree.b));
}
