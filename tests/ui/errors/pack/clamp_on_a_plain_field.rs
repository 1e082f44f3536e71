use vertex_pull::Pack;

#[derive(Pack)]
struct Face {
    #[vertex(clamp)]
    light: f32,
}

fn main() {}
