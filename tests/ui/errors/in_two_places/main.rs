use vertex_pull::{Shader, pull_shader};

// The package that trybuild makes has a `main.rs` of its own in its root.
const SHADER: Shader = pull_shader!("main.rs");

fn main() {}
