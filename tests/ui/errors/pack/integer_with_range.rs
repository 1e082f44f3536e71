use vertex_pull::Pack;

#[derive(Pack)]
struct Face {
    #[vertex(bits = 3, range = 1..=6)]
    side: u8,
}

fn main() {}
