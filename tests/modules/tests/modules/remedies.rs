//! Programs of `tests/ui/errors`, mended as their `help:` lines say, give the right picture.

use gpu_tests::Gpu;
use vertex_pull::wgpu_31::{Program, Storage, Uniform, Vertices};
use vertex_pull::{Format, Layout, pull_shader};

use crate::scene::pipeline;

pull_shader!(mod frame = source = "
    struct Frame { time: f32, scale: f32 }
    @group(0) @binding(0) var<uniform> frame: Frame;
    @group(0) @binding(1) var<uniform> near: f32;
    @group(0) @binding(2) var<uniform> far: f32;
", all_bindings);

pull_shader!(mod scene = source = "
    struct Frame { time: f32, scale: f32 }
    @group(0) @binding(0) var<uniform> frame: Frame;
    @group(0) @binding(1) var<uniform> near: f32;
    @group(1) @binding(0) var<storage, read_write> total: u32;

    fn load_shade(i: u32) -> f32 { return 0; }
    fn no_fog(_i: u32) -> f32 { return 0; }

    struct Out { @builtin(position) clip: vec4f, @location(0) shade: f32, @location(1) scale: f32 }
    @vertex fn vs(@builtin(vertex_index) i: u32) -> Out {
        let corner = vec2f(vec2(i % 2, i / 2)) * 4 - 1;
        return Out(vec4f(corner, 0, 1), load_shade(1), frame.scale);
    }
    @fragment fn fs(@location(1) scale: f32, @location(0) shade: f32) -> @location(0) vec4f {
        return vec4f(shade, scale, near, no_fog(0));
    }
    @compute @workgroup_size(1) fn cs() { total += 1; }
",
    groups(0 = frame),
    pipelines(
        render(entry = "vs", load(load_shade = { Layout::single(Format::Float32) })),
        compute(compute = "cs"),
    ),
);

#[test]
fn each_value_reaches_the_place_of_its_name() {
    let gpu = Gpu::vulkan();
    let device = &gpu.device;
    let program = Program::new(device, &scene::render::SHADER).unwrap();
    let shades = Vertices::for_slot(&program, &gpu.queue, 0, &[0.0_f32, 0.2]).unwrap();
    let bindings = program.bind([shades.slice(..)]).unwrap();
    let group = frame::wgpu_31::Group0 {
        frame: &Uniform::new(
            device,
            &frame::Frame {
                time: 1.0,
                scale: 0.4,
            },
        )
        .unwrap(),
        near: &Uniform::new(device, &0.6).unwrap(),
        far: &Uniform::new(device, &0.8).unwrap(),
    };
    let group = group.create(device).unwrap();
    let format = wgpu::TextureFormat::Rgba8Unorm;
    let pixels = gpu.render(format, [1, 1], wgpu::Color::BLACK, |pass| {
        pass.set_pipeline(&pipeline(gpu, &program, Some(format)));
        group.set(pass).unwrap();
        bindings.set(pass).unwrap();
        pass.draw(0..3, 0..1);
    });
    assert_eq!(pixels, [51, 102, 153, 0]);
}

#[test]
fn a_compute_pass_need_not_set_a_shared_group_that_it_does_not_use() {
    let gpu = Gpu::vulkan();
    let device = &gpu.device;
    let program = Program::new(device, &scene::compute::SHADER).unwrap();
    let total = &Storage::new(device, &41_u32).unwrap();
    let group = scene::compute::wgpu_31::Group1 { total }
        .create(device)
        .unwrap();
    gpu.compute(|pass| {
        pass.set_pipeline(&device.create_compute_pipeline(&program.compute_descriptor()));
        group.set(pass).unwrap();
        pass.dispatch_workgroups(1, 1, 1);
    });
    assert_eq!(
        gpu.read_buffer(total.binding().buffer)[..4],
        42_u32.to_le_bytes()
    );
}
