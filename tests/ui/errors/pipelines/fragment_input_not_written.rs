vertex_pull::pull_shader!(mod scene = source = "
    @vertex fn vs_shadow() -> @builtin(position) vec4f { return vec4f(); }
    @fragment fn fs(@location(0) color: vec4f) -> @location(0) vec4f { return color; }
", pipelines(shadow(entry = "vs_shadow")));

fn main() {}
