vertex_pull::pull_shader!(mod list = source = "
    struct List { count: u32, all: array<u32> }
    @group(0) @binding(0) var<storage> list: List;
", structs(List = u32));

fn main() {}
