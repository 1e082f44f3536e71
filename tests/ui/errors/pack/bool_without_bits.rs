use vertex_pull::Pack;

#[derive(Pack)]
struct Face {
    solid: bool,
}

fn main() {}
