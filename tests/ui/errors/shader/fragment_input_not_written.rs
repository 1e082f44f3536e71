const SHADER: vertex_pull::Shader = vertex_pull::pull_shader!(source = "
    @vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }
    @fragment fn fs(@location(0) color: vec4f) -> @location(0) vec4f { return color; }
");

fn main() {}
