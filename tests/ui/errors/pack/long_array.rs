use vertex_pull::Pack;

#[derive(Pack)]
struct Face {
    #[vertex(bits = 2)]
    corners: [u8; 6],
}

fn main() {}
