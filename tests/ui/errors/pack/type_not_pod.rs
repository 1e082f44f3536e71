use vertex_pull::{Pack, VertexLayout};

#[derive(Pack)]
struct Face {
    color: Color,
}

#[derive(VertexLayout)]
struct Color(u32);

fn main() {}
