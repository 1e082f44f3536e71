//! A generated group whose struct is not a whole number of words.

use gpu_tests::Gpu;
use vertex_pull::pull_shader;
use wgpu::BufferUsages;

use crate::glue::{Program, Storage};
use crate::rig::*;

pull_shader!(
    mod halves = source = "enable f16;
        struct Tint { r: f16, g: f16, b: f16 }
        @group(0) @binding(0) var<storage> tint: Tint;
        @group(0) @binding(1) var<storage, read_write> blue: u32;
        @compute @workgroup_size(1) fn cs() { blue = u32(tint.b); }",
    dynamic_offset(tint),
);

#[test]
fn a_dynamic_storage_struct_need_not_be_whole_words() {
    let gpu = Gpu::vulkan();
    let program = Program::new(&gpu.device, &halves::SHADER).unwrap();
    // 0x4700 is 7.
    let tints = gpu.buffer(
        bytemuck::cast_slice(&[0x4700_u16; 132]),
        BufferUsages::STORAGE,
    );
    let blue = buffer(gpu, 0, 1);
    let group = halves::wgpu_31::Group0 {
        tint: &Storage::from_binding(&tints.as_entire_buffer_binding()),
        blue: &Storage::from_binding(&blue.as_entire_buffer_binding()),
    };
    let job = group.bindings(&program).unwrap().build().unwrap();
    let pipeline = gpu
        .device
        .create_compute_pipeline(&program.compute_descriptor());
    gpu.compute(|pass| {
        pass.set_pipeline(&pipeline);
        let made = group.create(&gpu.device).unwrap();
        let error = made.set(pass, 1).unwrap_err().to_string();
        assert!(
            error.contains("`tint` is 1, but it counts bytes"),
            "{error}"
        );
        made.set(pass, 256).unwrap();
        job.at(1).set(pass).unwrap();
        pass.dispatch_workgroups(1, 1, 1);
    });
    assert_eq!(gpu.read_buffer(&blue), 7_u32.to_le_bytes());
}
