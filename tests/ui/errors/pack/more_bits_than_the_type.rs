use vertex_pull::{Pack, Packed};

#[derive(Pack)]
struct Face {
    #[vertex(bits = 9)]
    side: u8,
}

fn store(face: Face) -> Packed<Face> {
    Packed::clamped(face)
}

fn main() {}
