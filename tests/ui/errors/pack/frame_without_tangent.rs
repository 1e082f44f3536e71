use vertex_pull::Pack;

#[derive(Pack)]
struct Face {
    #[vertex(format = Frame32)]
    normal: [f32; 3],
}

fn main() {}
