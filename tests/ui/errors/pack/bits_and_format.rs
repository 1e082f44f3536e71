use vertex_pull::Pack;

#[derive(Pack)]
struct Face {
    #[vertex(bits = 8, format = Unorm8)]
    light: f32,
}

fn main() {}
