use vertex_pull::Pack;

#[derive(Pack)]
struct Ground {
    #[vertex(grid = 0.25)]
    position: [f32; 3],
}

fn main() {}
