vertex_pull::pull_shader!(mod scene = source = "const a = 1;", pipelines(lit, lit, constants));

fn main() {}
