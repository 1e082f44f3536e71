#[repr(C)]
struct Mine {
    color: [f32; 3],
    shininess: f32,
}

vertex_pull::pull_shader!(mod mesh = "mesh.wgsl", buffers = [struct Vertex, struct Instance(step = instance)],
    structs(Material = Mine));

fn main() {}
