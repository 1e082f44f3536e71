vertex_pull::pull_shader!(mod mesh = "mesh.wgsl", buffers = [struct Vertex, struct Instance(step = instance)]);

const _: mesh::Material = mesh::Material { color: [1.0; 3] };

fn main() {}
