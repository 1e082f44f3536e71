vertex_pull::pull_shader!(mod other = source = "
    struct Material { color: vec3f, @align(16) roughness: f32 }
    @group(0) @binding(0) var<uniform> material: Material;
");

vertex_pull::pull_shader!(mod mesh = "mesh.wgsl", buffers = [struct Vertex, struct Instance(step = instance)],
    structs(Material = other::Material));

fn main() {}
