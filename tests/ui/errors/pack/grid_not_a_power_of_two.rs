use vertex_pull::Pack;

#[derive(Pack)]
struct Ground {
    #[vertex(bits = 16, grid = 0.001)]
    position: [f32; 3],
}

fn main() {}
