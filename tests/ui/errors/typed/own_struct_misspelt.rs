#[repr(C)]
struct Mine {
    color: [f32; 3],
}

vertex_pull::pull_shader!(mod mesh = "mesh.wgsl", buffers = [struct Vertex, struct Instance(step = instance)],
    structs(Materal = Mine));

fn main() {}
