use vertex_pull::Pack;

#[derive(Pack)]
struct Face {
    #[vertex(format = Frame32, through = tangent)]
    normal: [f32; 3],
    tangent: [f32; 3],
}

fn main() {}
