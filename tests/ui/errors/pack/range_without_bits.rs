use vertex_pull::Pack;

#[derive(Pack)]
struct Face {
    #[vertex(range = 0.0..=1.0)]
    light: f32,
}

fn main() {}
