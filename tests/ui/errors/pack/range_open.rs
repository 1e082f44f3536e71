use vertex_pull::{Pack, Packed};

#[derive(Pack)]
struct Face {
    #[vertex(bits = 8, range = 0.0..)]
    light: f32,
}

fn store(face: Face) -> Packed<Face> {
    Packed::clamped(face)
}

fn main() {}
