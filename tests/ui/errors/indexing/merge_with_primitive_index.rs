const SHADER: vertex_pull::Shader = vertex_pull::pull_shader!(source = "
    enable primitive_index;
    @vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }
    @fragment fn fs(@builtin(primitive_index) triangle: u32) -> @location(0) u32 { return triangle; }
", merge_instances = 6);

fn main() {}
