//! `bind`, `set` and `rebind`.

use std::fmt::Debug;
use std::thread;

use gpu_tests::Gpu;
use vertex_pull::{Attribute, Fetch, Format, Layout, StepMode};
use wgpu::BufferUsages;

use crate::glue::{Bindings, Error, ErrorKind::Buffer, Program, Vertices};
use crate::rig::*;

const BUFFERED: [Fetch; 2] = [Fetch::Storage, Fetch::Native];

#[test]
fn storage_and_native_need_the_same_lines() {
    let gpu = Gpu::vulkan();
    for (fetch, usage) in BUFFERED
        .into_iter()
        .zip([BufferUsages::STORAGE, BufferUsages::VERTEX])
    {
        let program = program(gpu, &plain(), &BOTH, &options(fetch));
        assert_eq!((program.fetch(), program.buffer_usages()), (fetch, usage));
        let [v, i] = [1000, 2000].map(|first| {
            let words = words(first, 8);
            gpu.buffer(bytemuck::cast_slice(&words), program.buffer_usages())
        });
        let mesh = program.bind([v.slice(..), i.slice(..)]).unwrap();
        drop((v, i));
        assert_eq!(seen(gpu, &program, &mesh), [1006, 2002, 0, 0]);
    }
}

#[test]
fn an_empty_slot_ignores_its_slice() {
    everywhere(|gpu, fetch| {
        let layouts = [VERTICES, Layout::EMPTY, INSTANCES];
        let program = program(gpu, &plain(), &layouts, &options(fetch));
        let [v, i] = [(0, 1000), (2, 2000)].map(|(slot, first)| {
            Vertices::for_slot(&program, &gpu.queue, slot, &words(first, 8)).unwrap()
        });
        let unfit = gpu.buffer(&[0; 4], BufferUsages::COPY_DST);
        let slices = [v.slice(..), unfit.slice(1..2).into(), i.slice(..)];
        let mut mesh = program.bindings().buffers(slices).build().unwrap();
        assert_eq!(seen(gpu, &program, &mesh), [1006, 2002, 0, 0]);
        assert_eq!(mesh.rebind([slices[0], slices[0], slices[2]]), Ok(false));
    });
}

#[test]
fn a_slice_may_end_inside_a_word_and_inside_its_last_element() {
    const BYTES: Layout = Layout::new(8, StepMode::Vertex, &[Attribute::new(0, Format::Uint8, 0)]);
    let gpu = Gpu::vulkan();
    for fetch in BUFFERED {
        let program = program(gpu, &plain(), &[BYTES, INSTANCES], &options(fetch));
        let v = buffer(gpu, 10, 8);
        let i = buffer(gpu, 2000, 3);
        let mesh = program.bind([v.slice(..25), i.slice(..)]).unwrap();
        assert_eq!(seen(gpu, &program, &mesh), [16, 2002, 0, 0]);
    }
}

#[test]
fn with_base_offsets_a_slice_starts_at_any_word() {
    everywhere(|gpu, fetch| {
        let program = program(gpu, &plain(), &BOTH, &options(fetch).base_offsets(true));
        let [v, i] = uploads(gpu, &program);
        let slices = [v.slice(268..), i.slice(4..16)];
        let mut mesh = program.bindings().buffers(slices).build().unwrap();
        assert_eq!(seen(gpu, &program, &mesh), [1067 + 6, 2001 + 2, 0, 0]);

        // The same bindings but for the base offsets.
        assert_eq!(mesh.rebind([v.slice(272..), i.slice(..16)]), Ok(true));
        assert_eq!(seen(gpu, &program, &mesh), [1068 + 6, 2002, 0, 0]);
    });
}

#[test]
fn binding_again_does_nothing_unless_something_changed() {
    let gpu = Gpu::vulkan();
    for fetch in BUFFERED {
        let program = program(gpu, &plain(), &BOTH, &options(fetch));
        let v = buffer(gpu, 1000, 8);
        let i = buffer(gpu, 2000, 8);
        let mut mesh = program.bind([v.slice(..), i.slice(..)]).unwrap();
        let before = mesh.bind_group(0);
        assert_eq!(before.is_some(), fetch == Fetch::Storage);
        assert_eq!(mesh.rebind([v.clone().slice(..32), i.slice(..)]), Ok(false));
        assert_eq!(mesh.bind_group(0), before);

        let grown = buffer(gpu, 5000, 128);
        assert_eq!(mesh.rebind([grown.slice(..), i.slice(..)]), Ok(true));
        assert_eq!(seen(gpu, &program, &mesh), [5006, 2002, 0, 0]);
        assert_eq!(mesh.rebind([grown.slice(256..), i.slice(..)]), Ok(true));

        // A refusal leaves them as they were.
        refused(mesh.rebind([grown.slice(256..)]), Buffer, &["2 buffers"]);
        refused(
            mesh.rebind([v.slice(..), i.slice(2..)]),
            Buffer,
            &["buffer 1"],
        );
        assert_eq!(seen(gpu, &program, &mesh), [5070, 2002, 0, 0]);
    }
}

#[test]
fn bindings_serve_another_program_with_the_same_buffers() {
    everywhere(|gpu, fetch| {
        let colour = program(gpu, &plain(), &BOTH, &options(fetch));
        let mesh = bindings(gpu, &colour).build().unwrap();
        drop(colour);
        let only_v = reporter("", "@location(0) v: u32", "7u, 7u, 7u, v");
        let depth = program(gpu, &only_v, &BOTH, &options(fetch));
        assert_eq!(seen(gpu, &depth, &mesh), [7, 7, 7, 1006]);
    });
}

#[test]
fn another_thread_records_a_bundle() {
    fn shareable<T: Send + Sync + Debug + 'static>() {}
    shareable::<(Program, Bindings, Vertices<u32>, Error)>();

    let gpu = Gpu::vulkan();
    for fetch in FETCHES {
        let program = program(gpu, &plain(), &BOTH, &options(fetch));
        let mesh = bindings(gpu, &program).build();
        let pipeline = pipeline(gpu, &program);
        let recorder = thread::spawn(move || {
            let mesh = mesh.unwrap();
            let mut encoder = bundle_encoder(gpu);
            encoder.set_pipeline(&pipeline);
            let any: &mut dyn wgpu::util::RenderEncoder = &mut encoder;
            mesh.set(any).unwrap();
            encoder.draw(0..4, 0..3);
            encoder.finish(&wgpu::RenderBundleDescriptor::default())
        });
        let bundle = recorder.join().unwrap();
        let seen = draws(gpu, &program, 1, |pass, _| pass.execute_bundles([&bundle]));
        assert_eq!(seen, [[1006, 2002, 0, 0]]);
    }
}

#[test]
fn the_wrong_number_of_buffers_is_refused() {
    let gpu = Gpu::vulkan();
    let any = buffer(gpu, 0, 4);
    for fetch in FETCHES {
        let program = program(gpu, &plain(), &BOTH, &options(fetch));
        for count in [0, 1, 3] {
            let given = format!("takes 2 buffers and was given {count}");
            refused(program.bind(vec![any.slice(..); count]), Buffer, &[&given]);
        }
        refused(program.bindings().build(), Buffer, &["was given 0"]);
    }
}

#[test]
fn a_missing_usage_is_refused() {
    let gpu = Gpu::vulkan();
    let good = buffer(gpu, 0, 4);
    let bad = gpu.buffer(&[0; 16], BufferUsages::INDEX);
    for (fetch, usage) in BUFFERED.into_iter().zip(["`STORAGE`", "`VERTEX`"]) {
        let program = program(gpu, &plain(), &BOTH, &options(fetch));
        let result = program.bind([good.slice(..), bad.slice(..)]);
        refused(result, Buffer, &["buffer 1", usage, "buffer_usages()"]);
    }
}

#[test]
fn a_misaligned_slice_is_refused() {
    let gpu = limited(|_| {});
    let any = buffer(&gpu, 0, 128);
    let bind = |options, start| {
        program(&gpu, &plain(), &BOTH, &options).bind([any.slice(start..), any.slice(..)])
    };
    let phrases = ["buffer 0", "byte 128", "multiple of 256", "`base_offsets`"];
    refused(bind(options(Fetch::Storage), 128), Buffer, &phrases);
    for fetch in BUFFERED {
        let result = bind(options(fetch).base_offsets(true), 6);
        refused(result, Buffer, &["byte 6", "multiple of 4"]);
    }
}

#[test]
fn a_pulled_slice_without_a_whole_element_is_refused() {
    let gpu = Gpu::vulkan();
    let program = program(gpu, &plain(), &BOTH, &options(Fetch::Storage));
    let [v, i] = uploads(gpu, &program);
    for (end, size) in [(0, "has 0 bytes"), (1, "has 1 byte,"), (3, "has 3 bytes")] {
        let result = program.bind([v.slice(..end), i.slice(..)]);
        refused(result, Buffer, &["buffer 0", size, "needs 4"]);
    }
    program.bind([v.slice(..4), i.slice(..4)]).unwrap();
}

#[test]
fn max_slice_size_is_the_most_that_binds_wherever_it_starts() {
    let gpu = limited(|limits| limits.max_storage_buffer_binding_size = 1024);
    let any = buffer(&gpu, 0, 1024);
    for (base_offsets, start, most) in [(false, 256, 1024), (true, 252, 1024 - 252)] {
        let options = options(Fetch::Storage).base_offsets(base_offsets);
        let program = program(&gpu, &plain(), &BOTH, &options);
        assert_eq!(program.max_slice_size(), most);
        let bind = |size| program.bind([any.slice(..4), any.slice(start..start + size)]);
        bind(most).unwrap();
        let phrases = ["buffer 1", &format!("at most {most}"), "max_slice_size()"];
        refused(bind(most + 4), Buffer, &phrases);
    }
    let native = program(&gpu, &plain(), &BOTH, &options(Fetch::Native));
    assert_eq!(native.max_slice_size(), 256 << 20);
    native.bind([any.slice(..), any.slice(..)]).unwrap();
}

#[test]
fn a_buffer_that_ends_inside_a_word_is_refused() {
    let gpu = Gpu::vulkan();
    let odd = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 21,
        usage: BufferUsages::STORAGE,
        mapped_at_creation: false,
    });
    let program = program(gpu, &plain(), &BOTH, &options(Fetch::Storage));
    let result = program.bind([odd.slice(..20), odd.slice(..)]);
    refused(result, Buffer, &["buffer 1", "byte 21", "`Vertices`"]);
}
