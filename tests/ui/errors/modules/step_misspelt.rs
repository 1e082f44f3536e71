vertex_pull::pull_shader!(mod mesh = source = "
    struct Vertex { @location(0) position: vec4f }
    @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return v.position; }
", buffers = [struct Vertex(instance)]);

fn main() {}
