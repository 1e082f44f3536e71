//! One buffer or texture view at two bindings.

use gpu_tests::Gpu;
use vertex_pull::{Fetch, Format, Layout};

use crate::glue::{
    ErrorKind::{Buffer, Resource},
    Program,
};
use crate::rig::*;

const WORDS: Layout = Layout::single(Format::Uint32);

fn dispatch(gpu: &Gpu, program: &Program, set: impl FnOnce(&mut wgpu::ComputePass<'_>)) {
    let pipeline = gpu
        .device
        .create_compute_pipeline(&program.compute_descriptor());
    gpu.compute(|pass| {
        pass.set_pipeline(&pipeline);
        set(pass);
        pass.dispatch_workgroups(1, 1, 1);
    });
}

fn word(gpu: &Gpu, buffer: &wgpu::Buffer, index: usize) -> u32 {
    bytemuck::pod_read_unaligned(&gpu.read_buffer(buffer)[4 * index..][..4])
}

#[test]
fn a_buffer_that_is_stored_to_cannot_be_loaded_through_another_slot() {
    let gpu = Gpu::vulkan();
    let source = "fn get_word(i: u32) -> u32 { return 0u; }
        fn put_word(i: u32, word: u32) {}
        @compute @workgroup_size(1) fn cs() { put_word(0u, get_word(0u)); }";
    let options = options(Fetch::Storage)
        .load("get_word", WORDS)
        .store("put_word", WORDS);
    let program = program(gpu, source, &[], &options);
    let [both, other] = [10, 500].map(|first| buffer(gpu, first, 128));
    let halves = [both.slice(..256), both.slice(256..)];
    let phrases = ["buffer 0 and buffer 1", "two buffers", "share one slot"];
    refused(program.bind(halves), Buffer, &phrases);

    let mut job = program.bind([other.slice(..), both.slice(..)]).unwrap();
    refused(job.rebind(halves), Buffer, &phrases);
    dispatch(gpu, &program, |pass| job.set(pass).unwrap());
    assert_eq!(word(gpu, &both, 0), 500);
}

#[test]
fn natively_two_stored_slots_may_share_a_buffer() {
    let gpu = Gpu::vulkan();
    let source = "fn put_a(i: u32, word: u32) {}
        fn put_b(i: u32, word: u32) {}
        @compute @workgroup_size(1) fn cs() { put_a(0u, 7u); put_b(0u, 8u); }";
    let options = options(Fetch::Storage)
        .store("put_a", WORDS)
        .store("put_b", WORDS);
    let program = program(gpu, source, &[], &options.base_offsets(true));
    let both = buffer(gpu, 0, 50);
    let job = program
        .bind([both.slice(..100), both.slice(100..)])
        .unwrap();
    dispatch(gpu, &program, |pass| job.set(pass).unwrap());
    assert_eq!([0, 25].map(|index| word(gpu, &both, index)), [7, 8]);
}

#[test]
fn a_buffer_that_the_caller_binds_writable_cannot_be_in_a_slot() {
    let gpu = Gpu::vulkan();
    let source = "@group(0) @binding(0) var<storage, read_write> next: u32;
        fn get_word(i: u32) -> u32 { return 0u; }
        @compute @workgroup_size(1) fn cs() { next = get_word(0u) + 1u; }";
    let program = program(
        gpu,
        source,
        &[],
        &options(Fetch::Storage).load("get_word", WORDS),
    );
    let [front, back] = [10, 0].map(|first| buffer(gpu, first, 1));
    let builder = || program.bindings().buffers([front.slice(..)]);
    let phrases = ["buffer 0 and `next` at binding 0 of group 0"];
    refused(
        builder().group(0, &[entry(0, &front)]).build(),
        Buffer,
        &phrases,
    );

    let mut job = builder().group(0, &[entry(0, &back)]).build().unwrap();
    refused(job.rebind([back.slice(..)]), Buffer, &phrases);
    refused(job.rebind_group(0, &[entry(0, &front)]), Buffer, &phrases);
    dispatch(gpu, &program, |pass| job.set(pass).unwrap());
    assert_eq!(word(gpu, &back, 0), 11);

    // The resources that a call replaces do not count.
    let third = buffer(gpu, 0, 1);
    job.rebind_group(0, &[entry(0, &third)]).unwrap();
    job.rebind([back.slice(..)]).unwrap();
    dispatch(gpu, &program, |pass| job.set(pass).unwrap());
    assert_eq!(word(gpu, &third, 0), 12);
}

#[test]
fn a_view_that_is_written_cannot_be_sampled_too() {
    let gpu = Gpu::vulkan();
    let source = "@group(0) @binding(0) var old: texture_2d<u32>;
        @group(0) @binding(1) var next: texture_storage_2d<r32uint, write>;
        @compute @workgroup_size(1) fn cs() { textureStore(next, vec2(0), textureLoad(old, vec2(0), 0)); }";
    let program = program(gpu, source, &[], &options(Fetch::Storage));
    let texture = gpu.device.create_texture(&gpu_tests::texture_descriptor! {
        label: None,
        size: wgpu::Extent3d { width: 2, height: 2, depth_or_array_layers: 1 },
        mip_level_count: 2,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::R32Uint,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::STORAGE_BINDING,
        view_formats: &[],
    });
    let [large, small] = [0, 1].map(|base_mip_level| {
        let level = wgpu::TextureViewDescriptor {
            base_mip_level,
            mip_level_count: Some(1),
            ..Default::default()
        };
        texture.create_view(&level)
    });
    let bind = |old| {
        program
            .bindings()
            .group(0, &[view_entry(0, old), view_entry(1, &small)])
            .build()
    };
    let phrases = ["`next` at binding 1", "`old` at binding 0"];
    refused(bind(&small), Resource, &phrases);
    let job = bind(&large).unwrap();
    dispatch(gpu, &program, |pass| job.set(pass).unwrap());
}
