use vertex_pull::Pack;

#[derive(Pack)]
#[vertex(stride = 2)]
struct Face {
    #[vertex(bits = 6)]
    cell: [u8; 3],
}

fn main() {}
