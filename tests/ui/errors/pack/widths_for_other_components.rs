use vertex_pull::Pack;

#[derive(Pack)]
struct Face {
    #[vertex(bits = [5, 6])]
    color: [u8; 3],
}

fn main() {}
