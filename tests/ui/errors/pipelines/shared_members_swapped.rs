use vertex_pull::pull_shader;

pull_shader!(mod frame = source = "
    struct Frame { time: f32, scale: f32 }
    @group(0) @binding(0) var<uniform> frame: Frame;
", all_bindings);

pull_shader!(mod scene = source = "
    struct Frame { scale: f32, time: f32 }
    @group(0) @binding(0) var<uniform> frame: Frame;
    @fragment fn fs() -> @location(0) vec4f { return vec4f(frame.scale); }
", groups(0 = frame));

fn main() {}
