use vertex_pull::Pack;

#[derive(Pack)]
struct Face {
    #[vertex(bits = 8)]
    name: String,
}

fn main() {}
