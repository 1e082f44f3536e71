use vertex_pull::{Pack, Packed, Shader, pull_shader};

#[derive(Pack)]
struct Face {
    #[vertex(format = Frame32, through = tangent)]
    normal: [f32; 3],
    tangent: [f32; 4],
}

const SHADER: Shader = pull_shader!(
    source = "struct Face { normal: vec3f } fn put(i: u32, face: Face) {}",
    store(put = Packed<Face>),
);

fn main() {}
