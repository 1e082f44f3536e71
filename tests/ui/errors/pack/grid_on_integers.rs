use vertex_pull::Pack;

#[derive(Pack)]
struct Ground {
    #[vertex(bits = 16, grid = 2)]
    position: [i32; 3],
}

fn main() {}
