use vertex_pull::Pack;

#[derive(Pack)]
#[vertex(remote = Other)]
struct Face {
    side: u8,
}

fn main() {}
