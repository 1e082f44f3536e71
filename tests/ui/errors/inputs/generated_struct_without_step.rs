vertex_pull::pull_shader!(
    mod trees = source = "
        struct Vertex { @location(0) position: vec4f }
        struct Tree { @location(1) offset: vec4f }
        @vertex fn vs(v: Vertex, t: Tree) -> @builtin(position) vec4f { return v.position; }
    ",
    buffers = [struct Vertex, struct Tree],
);

fn main() {}
