vertex_pull::pull_shader!(mod scene = source = "const a = 1;", groups(0 = frame, 0 = other));

fn main() {}
