use vertex_pull::Pack;

#[derive(Pack)]
struct Face {
    #[vertex(format = Unorm8x4)]
    color: [u8; 4],
}

fn main() {}
