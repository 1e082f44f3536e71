use vertex_pull::wgpu_31::Uniform;

vertex_pull::pull_shader!(mod mesh = "mesh.wgsl", buffers = [struct Vertex, struct Instance(step = instance)]);

fn bind(camera: &Uniform<mesh::Camera>) {
    _ = mesh::wgpu_31::Group0 { material: camera, camera };
}

fn main() {}
