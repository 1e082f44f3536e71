use vertex_pull::Storable;

vertex_pull::pull_shader!(mod mesh = "mesh.wgsl", buffers = [struct Vertex, struct Instance(step = instance)]);

fn upload(_: &impl Storable) {}

fn main() {
    upload(&[mesh::Material::default(); 4]);
}
