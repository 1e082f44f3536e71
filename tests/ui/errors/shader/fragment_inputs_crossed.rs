const SHADER: vertex_pull::Shader = vertex_pull::pull_shader!(source = "
    struct Out { @builtin(position) clip: vec4f, @location(0) shade: f32, @location(1) scale: f32 }
    @vertex fn vs() -> Out { return Out(); }
    @fragment fn fs(@location(0) scale: f32) -> @location(0) vec4f { return vec4f(scale); }
");

fn main() {}
