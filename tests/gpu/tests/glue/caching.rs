//! Binding at the draw, into a cache that outlives buffers and programs.

use gpu_tests::Gpu;
use vertex_pull::{Fetch, Layout};

use crate::glue::{ErrorKind::Buffer, Vertices};
use crate::rig::*;

#[test]
fn a_cache_follows_the_buffers() {
    everywhere(|gpu, fetch| {
        let program = program(gpu, &plain(), &BOTH, &options(fetch));
        let [v, i] = uploads(gpu, &program);
        let other = Vertices::for_slot(
            &program,
            &gpu.queue,
            0,
            bytemuck::cast_slice(&words(7000, 64)),
        )
        .unwrap();
        let mut cache = None;
        for (v, expected) in [(&v, 1006), (&other, 7006), (&other, 7006)] {
            let mesh = program.bind_cached(&mut cache, &[v.slice(..), i.slice(..)]);
            assert_eq!(seen(gpu, &program, mesh.unwrap()), [expected, 2002, 0, 0]);
        }
    });
}

#[test]
fn a_cache_follows_the_program() {
    let gpu = Gpu::vulkan();
    let v = buffer(gpu, 1000, 64);
    let i = buffer(gpu, 2000, 64);
    let pulled = || options(Fetch::Storage);
    let mut cache = None;
    for options in [
        pulled(),
        pulled().group(1),
        pulled().group(1).binding(4),
        options(Fetch::Native),
        pulled().base_offsets(true),
        pulled(),
    ] {
        let program = program(gpu, &plain(), &BOTH, &options);
        let mesh = program.bind_cached(&mut cache, &[v.slice(..), i.slice(..)]);
        assert_eq!(seen(gpu, &program, mesh.unwrap()), [1006, 2002, 0, 0]);
    }
}

#[test]
fn variants_of_a_shader_share_one_bind_group() {
    let gpu = Gpu::vulkan();
    let variants = ["1u, 0u", "2u, 0u"]
        .map(|more| program(gpu, &wgsl("", more), &BOTH, &options(Fetch::Storage)));
    let uploads = uploads(gpu, &variants[0]);
    let slices = uploads.each_ref().map(|upload| upload.slice(..));
    let mut cache = None;
    let first = variants[0].bind_cached(&mut cache, &slices).unwrap();
    let group = first.bind_group(0).unwrap().clone();

    let second = variants[1].bind_cached(&mut cache, &slices).unwrap();
    assert_eq!(second.bind_group(0), Some(&group));
    assert_eq!(seen(gpu, &variants[1], second), [1006, 2002, 2, 0]);
}

#[test]
fn a_refusal_leaves_the_cache_as_it_was() {
    let gpu = Gpu::vulkan();
    let storage = options(Fetch::Storage);
    let first = program(gpu, &plain(), &BOTH, &storage);
    let second = program(
        gpu,
        &plain(),
        &[VERTICES, INSTANCES, Layout::EMPTY],
        &storage,
    );
    let [v, i]: [Vertices<u8>; 2] = uploads(gpu, &first);
    let mut cache = Some(first.bind(&[v.slice(..), i.slice(..)]).unwrap());
    for program in [&first, &second] {
        let refusal = program.bind_cached(&mut cache, &[v.slice(..)]);
        refused(refusal, Buffer, &["was given 1"]);
        assert_eq!(
            seen(gpu, &first, cache.as_ref().unwrap()),
            [1006, 2002, 0, 0]
        );
    }
}
