use vertex_pull::Pack;

#[derive(Pack)]
struct Rock {
    #[vertex(bits = 10, range = mesh, clamp)]
    position: [f32; 3],
}

fn main() {}
