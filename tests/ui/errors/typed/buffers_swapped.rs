use vertex_pull::wgpu_31::Vertices;

vertex_pull::pull_shader!(mod mesh = "mesh.wgsl", buffers = [struct Vertex, struct Instance(step = instance)]);

fn bind(vertices: &Vertices<mesh::Vertex>, instances: &Vertices<mesh::Instance>) {
    _ = mesh::wgpu_31::Buffers { vertex: instances, instance: vertices };
}

fn main() {}
