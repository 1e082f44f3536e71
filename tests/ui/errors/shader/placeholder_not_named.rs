pub const SHADER: vertex_pull::Shader = vertex_pull::pull_shader!(source = "
    fn load_index(i: u32) -> u32 { return 0; }
    @compute @workgroup_size(1) fn cs() { _ = load_index(1); }
");

fn main() {}
