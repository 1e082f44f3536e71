//! The caller's resources that do not fit their entries.

use gpu_tests::Gpu;
use vertex_pull::{Fetch, pull_shader};
use wgpu::{BindGroupEntry, BufferUsages};

use crate::glue::{ErrorKind::Resource, Program};
use crate::groups::{layout_entry, window};
use crate::rig::*;

fn part(buffer: &wgpu::Buffer, offset: u64, size: u64) -> BindGroupEntry<'_> {
    let size = wgpu::BufferSize::new(size);
    let resource = wgpu::BindingResource::Buffer(wgpu::BufferBinding {
        buffer,
        offset,
        size,
    });
    BindGroupEntry {
        binding: 0,
        resource,
    }
}

#[test]
fn a_buffer_that_does_not_fit_its_entry_is_refused() {
    let gpu = limited(|_| {});
    let source = wgsl(&uniform("camera", 0, 0), "camera.x, 0u");
    let shader = compiled(&source, &BOTH, &options(Fetch::Storage));
    let builder = Program::builder(&gpu.device, &shader.shader());
    // The second has an entry without a `min_binding_size`.
    let sizeless = [layout_entry(0, wgpu::BufferBindingType::Uniform)];
    for builder in [builder.clone(), builder.group(0, &sizeless)] {
        let program = builder.build().unwrap();
        let [small, good, large] = [2, 4, 20_000].map(|count| buffer(&gpu, 7, count));
        let unfit = gpu.buffer(&[0; 16], BufferUsages::STORAGE);
        let texture = view(&gpu, 1, 1);
        let mut mesh = bindings(&gpu, &program)
            .group(0, &[entry(0, &good)])
            .build()
            .unwrap();
        for (given, cause) in [
            (
                entry(0, &small),
                "has 8 bytes, and the shader needs at least 16",
            ),
            (
                entry(0, &large),
                "has 80000 bytes, and the device binds at most 65536",
            ),
            (entry(0, &unfit), "`UNIFORM`"),
            (part(&large, 16, 16), "multiple of 256"),
            (part(&good, 0, 32), "of a buffer of 16"),
            (part(&good, 256, 0), "from byte 256"),
            (view_entry(0, &texture), "Give a uniform buffer"),
        ] {
            let given = [given];
            let phrases = ["`camera` at binding 0 of group 0", cause];
            refused(
                bindings(&gpu, &program).group(0, &given).build(),
                Resource,
                &phrases,
            );
            refused(mesh.rebind_group(0, &given), Resource, &phrases);
        }
        assert_eq!(seen(&gpu, &program, &mesh), [1006, 2002, 7, 0]);
    }
}

#[test]
fn a_view_that_wgpu_refuses_is_an_error() {
    let gpu = Gpu::vulkan();
    let declarations = "@group(0) @binding(0) var albedo: texture_2d<f32>;";
    let source = wgsl(declarations, "textureDimensions(albedo).x, 0u");
    let program = program(gpu, &source, &BOTH, &options(Fetch::Storage));
    let [good, multisampled] = [view(gpu, 3, 1), view(gpu, 1, 4)];
    let mut mesh = bindings(gpu, &program)
        .group(0, &[view_entry(0, &good)])
        .build()
        .unwrap();
    let result = mesh.rebind_group(0, &[view_entry(0, &multisampled)]);
    refused(result, Resource, &["group 0", "binding 0", "multisampled"]);
    assert_eq!(seen(gpu, &program, &mesh), [1006, 2002, 4, 0]);
}

#[test]
fn a_dynamic_offset_must_be_aligned_and_within_its_buffer() {
    let gpu = limited(|_| {});
    let source = wgsl(&uniform("object", 0, 0), "object.x, 0u");
    let program = program(
        &gpu,
        &source,
        &BOTH,
        &options(Fetch::Storage).dynamic_offset("object"),
    );
    let objects = buffer(&gpu, 0, 68);
    let mesh = bindings(&gpu, &program)
        .group(0, &[window(0, &objects)])
        .build()
        .unwrap();
    let seen = seen_after(&gpu, &program, |pass| {
        for (offset, cause) in [
            (16, "multiple of 256"),
            (512, "ends at byte 528 of a buffer of 272"),
        ] {
            refused(
                mesh.setter().offsets(&[offset]).set(pass),
                Resource,
                &["`object`", cause],
            );
        }
        mesh.setter().offsets(&[256]).set(pass).unwrap();
    });
    assert_eq!(seen, [1006, 2002, 64, 0]);
}

pull_shader!(
    pub(crate) mod halves = source = "enable f16;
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
    let group = crate::halves_groups::Group0 {
        tint: tints.as_entire_buffer_binding(),
        blue: blue.as_entire_buffer_binding(),
    };
    let job = group.bindings(&program).build().unwrap();
    let pipeline = gpu
        .device
        .create_compute_pipeline(&program.compute_descriptor());
    gpu.compute(|pass| {
        pass.set_pipeline(&pipeline);
        group.create(&gpu.device).set(pass, 256);
        job.setter().offsets(&[256]).set(pass).unwrap();
        pass.dispatch_workgroups(1, 1, 1);
    });
    assert_eq!(gpu.read_buffer(&blue), 7_u32.to_le_bytes());
}
