//! Constants, overrides, and names that Rust would stumble on.

use std::mem::offset_of;

use gpu_tests::Gpu;
use modules_tests::built::{accessors, names};
use vertex_pull::wgpu_31::Program;
use vertex_pull::{VertexLayout, bytemuck, pull_shader};
use wgpu::BufferUsages;

#[test]
fn constants_have_the_shaders_values() {
    use names::constants::{LOWEST, MAX_LIGHTS, NOTHING, PI, SAME};

    assert_eq!(names::ENTRY_MAIN_PASS, "mainPass");
    assert_eq!(accessors::WORKGROUP_SIZE, [64, 2, 1]);
    assert_eq!((MAX_LIGHTS, SAME, LOWEST), (8_u32, 8_u32, i32::MIN));
    assert_eq!((PI, NOTHING), (std::f32::consts::PI, 0.0));
}

#[test]
fn each_member_keeps_its_place_under_its_rust_name() {
    use names::Option;

    let offsets = [
        offset_of!(Option, r#in),
        offset_of!(Option, r#gen),
        offset_of!(Option, r#type),
        offset_of!(Option, self_),
        offset_of!(Option, view_proj_2),
        offset_of!(Option, view_proj),
        offset_of!(Option, _padding0),
        offset_of!(Option, 位置),
    ];
    assert_eq!(offsets, [0, 4, 8, 12, 16, 20, 24, 32]);
    assert_eq!(size_of::<names::PointLight>(), 8);
    assert_eq!(size_of::<names::PointLight2>(), 4);
}

#[test]
fn types_resolve_inside_a_function() {
    #[derive(VertexLayout)]
    struct Point {
        position: [f32; 4],
    }
    pull_shader!(mod local = source = "
        struct Point { @location(0) position: vec4f }
        @vertex fn vs(point: Point) -> @builtin(position) vec4f { return point.position; }
    ");
    pull_shader!(#[cfg(false)] mod absent = "shaders/paint.wgsl");

    assert_eq!(local::SHADER.buffers(), [Point::LAYOUT]);
}

#[test]
fn overrides_and_dynamic_offsets_reach_the_shader() {
    let gpu = Gpu::vulkan();
    let overrides = names::Overrides {
        gain: None,
        bias: -5,
        r#box: Some(true),
        step_count: Some(40),
    };
    let program = Program::new(&gpu.device, &names::SHADER).unwrap();
    let pipeline = gpu
        .device
        .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            compilation_options: wgpu::PipelineCompilationOptions {
                constants: &overrides.constants(),
                ..Default::default()
            },
            ..program.compute_descriptor()
        });

    let mut floats = [0.0_f32; 256];
    let mut words = [0_u32; 256];
    (floats[64], words[128]) = (1.5, 9);
    let floats = gpu.buffer(bytemuck::cast_slice(&floats), BufferUsages::UNIFORM);
    let words = gpu.buffer(bytemuck::cast_slice(&words), BufferUsages::STORAGE);
    let results = gpu.buffer(&[0; 24], BufferUsages::STORAGE | BufferUsages::COPY_SRC);
    let group = names::wgpu_31::Group0 {
        r#dyn: floats.as_entire_buffer_binding(),
        pass: words.as_entire_buffer_binding(),
        results: results.as_entire_buffer_binding(),
    };
    let group = group.create(&gpu.device);
    gpu.compute(|pass| {
        pass.set_pipeline(&pipeline);
        group.set(pass, 256, 512);
        pass.dispatch_workgroups(1, 1, 1);
    });
    let expected = [2.0_f32, -5.0, 1.0, 40.0, 1.5, 9.0];
    assert_eq!(gpu.read_buffer(&results), bytemuck::bytes_of(&expected));
}
