use vertex_pull::pull_shader;

pull_shader!(mod frame = source = "
    @group(0) @binding(1) var<uniform> near: f32;
    @group(0) @binding(2) var<uniform> far: f32;
", all_bindings);

pull_shader!(mod scene = source = "
    @group(0) @binding(2) var<uniform> near: f32;
    @fragment fn fs() -> @location(0) vec4f { return vec4f(near); }
", groups(0 = frame));

fn main() {}
