//! A fragment stage from another shader is checked as one of the same shader is.

use gpu_tests::Gpu;
use vertex_pull::wgpu_31::{Error, ErrorKind, Program};
use vertex_pull::{Options, compile};

const VERTEX: &str = "
    struct Frame { time: f32, scale: f32 }
    @group(0) @binding(0) var<uniform> frame: Frame;
    @group(0) @binding(1) var<uniform> near: f32;
    @group(0) @binding(2) var<uniform> far: f32;
    @id(0) override gain = 1.0;
    struct Out { @builtin(position) clip: vec4f, @location(0) u: f32, @location(1) v: f32 }
    @vertex fn vs() -> Out { return Out(vec4f(frame.time * gain), near, far); }";

fn join(declarations: &str, inputs: &str, used: &str) -> Result<Program, Error> {
    let wgsl = format!("{declarations} @fragment fn fs({inputs}) {{ _ = {used}; }}");
    let vertex = compile(VERTEX, &[], &Options::new().merge_instances(6)).unwrap();
    let fragment = compile(&wgsl, &[], &Options::new()).unwrap();
    let builder = Program::builder(&Gpu::vulkan().device, &vertex.shader());
    builder
        .fragment(&fragment.shader())
        .overrides([("0", 2.0)])
        .build()
}

#[test]
fn stages_that_mean_different_things_are_refused() {
    let frame = |members: &str| {
        format!("struct F {{ {members} }} @group(0) @binding(0) var<uniform> f: F;")
    };
    for (result, words) in [
        (
            join("", "@location(2) w: f32", "w"),
            "`vs` writes nothing there",
        ),
        (join("", "@location(0) v: f32", "v"), "`v` at location 1"),
        (
            join(
                "enable primitive_index;",
                "@builtin(primitive_index) i: u32",
                "array(i)",
            ),
            "`merge_instances`",
        ),
        (
            join(&frame("scale: f32, time: f32"), "", "f"),
            "`scale: f32` at byte 0 of the buffer at group 0, binding 0",
        ),
        (
            join("@group(0) @binding(1) var<uniform> far: f32;", "", "far"),
            "has `near`",
        ),
        (
            join("@id(0) override bias = 0.0;", "", "bias"),
            "`@id(0)` as `bias`",
        ),
    ] {
        let error = result.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Layout);
        assert!(error.to_string().contains(words), "{error}");
    }
    let agreeing = frame("time: f32, scale: f32") + "@id(0) override gain = 1.0;";
    join(&agreeing, "@location(1) v: f32", "f.scale * gain * v").unwrap();
}
