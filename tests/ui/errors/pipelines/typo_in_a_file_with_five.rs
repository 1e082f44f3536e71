vertex_pull::pull_shader!(mod scene = source = "
    @vertex fn vs() -> @builtin(position) vec4f { return vec4g(); }
", pipelines(a(entry = "vs"), b(entry = "vs"), c(entry = "vs"), d(entry = "vs"), e(entry = "vs")));

const _: vertex_pull::Shader = scene::c::SHADER;

fn main() {}
