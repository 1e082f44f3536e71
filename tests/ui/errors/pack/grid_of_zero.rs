use vertex_pull::Pack;

#[derive(Pack)]
struct Ground {
    #[vertex(bits = 16, grid = 1 / 1024)]
    position: [f32; 3],
}

fn main() {}
