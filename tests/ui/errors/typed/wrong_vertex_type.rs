use vertex_pull::wgpu_31::Vertices;

#[derive(vertex_pull::VertexLayout)]
struct Vertex([f32; 4]);
struct Sprite([f32; 4]);

vertex_pull::pull_shader!(mod mesh = "mesh.wgsl", buffers = [Vertex, struct Instance(step = instance)]);

fn bind(sprites: &Vertices<Sprite>, instance: &Vertices<mesh::Instance>) {
    _ = mesh::wgpu_31::Buffers { vertex: sprites, instance };
}

fn main() {}
