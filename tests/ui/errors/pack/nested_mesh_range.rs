use vertex_pull::{Pack, Packed};

#[derive(Pack)]
struct Face {
    height: Packed<Height>,
}

#[derive(Pack)]
struct Height(#[vertex(bits = 8, range = mesh)] f32);

fn main() {}
