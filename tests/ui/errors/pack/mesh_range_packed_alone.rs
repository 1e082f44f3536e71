use vertex_pull::{Pack, Packed};

#[derive(Pack)]
struct Rock {
    #[vertex(bits = 10, range = mesh)]
    position: [f32; 3],
}

fn store(rock: Rock) -> Packed<Rock> {
    Packed::clamped(rock)
}

fn main() {}
