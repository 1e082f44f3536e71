#[derive(macros::Nothing)]
pub struct Vertex;
