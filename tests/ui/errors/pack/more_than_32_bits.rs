use vertex_pull::Pack;

#[derive(Pack)]
struct Face {
    #[vertex(bits = 40)]
    id: u64,
}

fn main() {}
