use vertex_pull::Pack;

#[derive(Pack)]
struct Face<T> {
    side: T,
}

fn main() {}
