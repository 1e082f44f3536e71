use vertex_pull::pull_shader;

pull_shader!(mod frame = source = "@group(0) @binding(0) var<uniform> camera: vec4f;",
    visibility(camera = vertex));

pull_shader!(mod scene = source = "
    @group(0) @binding(0) var<uniform> camera: vec4f;
    @fragment fn fs() -> @location(0) vec4f { return camera; }
", groups(0 = frame));

fn main() {}
