#[repr(C)]
struct Mine {
    roughness: f32,
    color: [f32; 3],
}

vertex_pull::pull_shader!(mod mesh = "mesh.wgsl", buffers = [struct Vertex, struct Instance(step = instance)],
    structs(Material = Mine));

fn main() {}
