use vertex_pull::{Shader, VertexLayout, pull_shader};

#[derive(VertexLayout)]
struct V;

const SHADER: Shader = pull_shader!(
    source = "
        @vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }
    ",
    fetch = native, buffers = [V, V, V, V, V, V, V, V, V],
);

fn main() {}
