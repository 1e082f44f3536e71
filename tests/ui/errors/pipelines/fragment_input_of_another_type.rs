vertex_pull::pull_shader!(mod scene = source = "
    struct Out { @builtin(position) clip: vec4f, @location(0) color: vec3f, @location(1) @interpolate(flat) id: f32 }
    @vertex fn vs() -> Out { return Out(); }
    @fragment fn fs(@location(0) color: vec4f, @location(1) id: f32) {}
", pipelines(lit));

fn main() {}
