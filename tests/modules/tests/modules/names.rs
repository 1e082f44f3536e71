//! Constants, overrides, and names that Rust would stumble on.

use gpu_tests::Gpu;
use modules_tests::built::{accessors, names};
use vertex_pull::wgpu_31::{Program, Storage, Uniform};
use vertex_pull::{Padded, VertexLayout, bytemuck, pull_shader};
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
    let option = names::Option {
        r#in: 1.0,
        r#gen: 2.0,
        r#type: 3.0,
        self_: 4.0,
        view_proj_2: 5.0,
        view_proj: 6.0,
        _padding0: 7.0,
        位置: [8.0; 3],
        ..Default::default()
    };
    let expected = [1.0_f32, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 0.0, 8.0];
    assert_eq!(&option.to_bytes()[..36], bytemuck::bytes_of(&expected));
    assert_eq!(size_of::<Padded<names::PointLight>>(), 8);
    assert_eq!(size_of::<Padded<names::PointLight2>>(), 4);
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
        r#dyn: &Uniform::from_binding(&floats.as_entire_buffer_binding()),
        pass: &Storage::from_binding(&words.as_entire_buffer_binding()),
        results: &Storage::from_binding(&results.as_entire_buffer_binding()),
    };
    let group = group.create(&gpu.device).unwrap();
    gpu.compute(|pass| {
        pass.set_pipeline(&pipeline);
        group.set(pass, 256, 512).unwrap();
        pass.dispatch_workgroups(1, 1, 1);
    });
    let expected = [2.0_f32, -5.0, 1.0, 40.0, 1.5, 9.0];
    assert_eq!(gpu.read_buffer(&results), bytemuck::bytes_of(&expected));
}
