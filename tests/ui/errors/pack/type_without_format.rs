use vertex_pull::Pack;

#[derive(Pack)]
struct Face {
    name: String,
}

fn main() {}
