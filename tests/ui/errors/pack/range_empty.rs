use vertex_pull::Pack;

#[derive(Pack)]
struct Face {
    #[vertex(bits = 8, range = 1.0..=0.0)]
    light: f32,
}

fn main() {}
