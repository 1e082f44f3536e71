const SHADER: vertex_pull::Shader = vertex_pull::pull_shader!(
    source = "@group(0) @binding(0) var ids: texture_2d<u32>;",
    filterable(ids),
);

fn main() {}
