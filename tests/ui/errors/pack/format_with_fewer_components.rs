use vertex_pull::Pack;

#[derive(Pack)]
struct Face {
    #[vertex(format = Oct8)]
    tangent: [f32; 4],
}

fn main() {}
