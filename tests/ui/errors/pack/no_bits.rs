use vertex_pull::Pack;

#[derive(Pack)]
struct Face {
    #[vertex(bits = 0)]
    side: u8,
}

fn main() {}
