vertex_pull::pull_shader!(mod scene = source = "
    @group(1) @binding(0) var<storage, read_write> total: u32;
    @vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }
    @compute @workgroup_size(1) fn cs() { total += 1; }
");

fn main() {}
