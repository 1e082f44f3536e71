use vertex_pull::Pack;

#[derive(Pack)]
struct Ground {
    #[vertex(bits = 16, range = mesh, grid = 0.25)]
    position: [f32; 3],
}

fn main() {}
