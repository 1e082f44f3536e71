use vertex_pull::Pack;

#[derive(Pack)]
struct Ground {
    #[vertex(bits = 16, grid = 0.25, clamp)]
    position: [f32; 3],
}

fn main() {}
