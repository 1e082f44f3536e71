vertex_pull::pull_shader!(mod scene = source = "@fragment fn a() {} @fragment fn b() {}", pipelines(lit));

fn main() {}
