use vertex_pull::{Pack, Packed, Shader, pull_shader};

#[derive(Pack)]
struct Spark {
    #[vertex(bits = 24, range = 0.0..=1.0)]
    age: f32,
}

const SHADER: Shader = pull_shader!(
    source = "struct Spark { age: f32 } fn put(i: u32, spark: Spark) {}",
    store(put = Packed<Spark>),
);

fn main() {}
