//! Accessors' buffers, and compute programs.

use gpu_tests::Gpu;
use vertex_pull::{Fetch, Format, Layout, Options};
use wgpu::BufferUsages;

use crate::glue::{ErrorKind, Program, Vertices};
use crate::rig::*;

const WORDS: Layout = Layout::single(Format::Uint32);

const LOAD: &str = "struct Word { @location(0) value: u32 }
    fn load_word(i: u32) -> Word { return Word(); }";

/// Stores twice each of four words that it loads.
fn doubler(gpu: &Gpu, options: Options) -> (Program, wgpu::ComputePipeline) {
    let source = format!(
        "{LOAD}
        fn store_word(i: u32, word: Word) {{}}
        @compute @workgroup_size(4) fn double(@builtin(local_invocation_index) i: u32) {{
            store_word(i, Word(2u * load_word(i).value));
        }}"
    );
    let options = options.load("load_word", WORDS).store("store_word", WORDS);
    let program = program(gpu, &source, &[], &options);
    let pipeline = gpu
        .device
        .create_compute_pipeline(&program.compute_descriptor());
    (program, pipeline)
}

fn read_words(gpu: &Gpu, buffer: &wgpu::Buffer) -> Vec<u32> {
    let bytes = gpu.read_buffer(buffer);
    bytes.chunks(4).map(bytemuck::pod_read_unaligned).collect()
}

#[test]
fn a_buffer_that_is_stored_to_is_never_set_as_a_vertex_buffer() {
    let gpu = Gpu::vulkan();
    let source = format!(
        "{SEEN}
        struct Word {{ @location(0) value: u32 }}
        fn put(i: u32, word: Word) {{}}
        @vertex fn vs(@location(0) v: u32) -> Seen {{ return Seen(vec4(0.0, 0.0, 0.0, 1.0), vec4(v)); }}
        @fragment fn fs(seen: Seen) -> @location(0) vec4u {{ put(0u, Word(seen.bits.x)); return seen.bits; }}"
    );
    let program = program(
        gpu,
        &source,
        &[WORDS],
        &options(Fetch::Storage).store("put", WORDS),
    );
    // Only the output has the usage `VERTEX`, which wgpu's range checks need.
    let input = gpu.buffer(bytemuck::bytes_of(&5_u32), BufferUsages::STORAGE);
    let output = buffer(gpu, 0, 1);
    let mesh = program.bind([input.slice(..), output.slice(..)]).unwrap();
    let seen = draws(gpu, &program, 1, |pass, _| {
        mesh.set(pass).unwrap();
        pass.draw(0..1, 0..1);
    });
    assert_eq!(seen, [[5; 4]]);
    assert_eq!(read_words(gpu, &output), [5]);
}

#[test]
fn a_store_past_the_end_changes_nothing() {
    // Three times the last index is 2 more than 2³².
    let source = "fn put(i: u32, value: vec2u) {}
        @compute @workgroup_size(1) fn cs() {
            put(1u, vec2(1u, 2u));
            put(2u, vec2(9u));
            put(1000u, vec2(9u));
            put(0x55555556u, vec2(9u));
        }";
    let layout = Layout::single(Format::Uint32x2).with_stride(12);
    let gpu = Gpu::vulkan();
    let program = program(
        gpu,
        source,
        &[],
        &options(Fetch::Storage).store("put", layout),
    );
    let pipeline = gpu
        .device
        .create_compute_pipeline(&program.compute_descriptor());
    // The last element is short in the first case, and there is half of a third in the second.
    for count in [5, 7] {
        let output = Vertices::for_slot(&program, &gpu.queue, 0, &vec![7_u32; count]).unwrap();
        let job = program.bind([output.slice(..)]).unwrap();
        gpu.compute(|pass| {
            pass.set_pipeline(&pipeline);
            job.set(pass).unwrap();
            pass.dispatch_workgroups(1, 1, 1);
        });
        let stored = read_words(gpu, output.buffer().unwrap());
        assert_eq!(stored, [7, 7, 7, 1, 2, 7, 7][..count]);
    }
}

#[test]
fn a_compute_program_loads_and_stores_in_the_slices_of_each_dispatch() {
    let gpu = Gpu::vulkan();
    for fetch in FETCHES {
        let (program, _) = doubler(gpu, options(fetch).base_offsets(true));
        let pipeline = program.pipeline(&gpu.queue).build().unwrap();
        let input = Vertices::for_slot(&program, &gpu.queue, 0, &words(10, 8)).unwrap();
        let output = Vertices::for_slot(&program, &gpu.queue, 1, &[7u32; 10]).unwrap();
        assert_eq!(input.buffer().is_none(), fetch == Fetch::Texture);
        let job = program.bind([input.slice(..), output.slice(..)]).unwrap();
        gpu.compute(|pass| {
            let mut recorder = pipeline.begin(pass, ());
            recorder.dispatch(&job, 4).unwrap();
            let past = job.sliced([input.slice(9..), output.slice(1..)]);
            refused(
                recorder.dispatch(past, 4),
                ErrorKind::Buffer,
                &["buffer 0", "only 0..32"],
            );
            let second = job.sliced([input.slice(3..), output.slice(5..)]);
            recorder.dispatch(second, 4).unwrap();
        });
        let stored = read_words(gpu, output.buffer().unwrap());
        assert_eq!(stored, [20, 22, 24, 26, 7, 26, 28, 30, 32, 7]);
    }
}

#[test]
fn the_raw_bind_group_serves_a_compute_pass() {
    let gpu = Gpu::vulkan();
    let (program, pipeline) = doubler(gpu, options(Fetch::Storage).group(1));
    let input = buffer(gpu, 10, 4);
    let output = buffer(gpu, 0, 4);
    let job = program.bind([input.slice(..), output.slice(..)]).unwrap();
    assert_eq!(job.bind_group(0), None);
    gpu.compute(|pass| {
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(1, &job.bind_group(1), &[]);
        pass.dispatch_workgroups(1, 1, 1);
    });
    assert_eq!(read_words(gpu, &output), [20, 22, 24, 26]);
}

#[test]
fn an_accessors_buffer_follows_the_vertex_buffers() {
    let gpu = Gpu::vulkan();
    let both = BufferUsages::STORAGE | BufferUsages::VERTEX;
    let usages = [BufferUsages::STORAGE, BufferUsages::empty(), both];
    for (fetch, usages) in FETCHES.into_iter().zip(usages) {
        let source = wgsl(LOAD, "load_word(9u).value, 0u");
        let program = program(
            gpu,
            &source,
            &BOTH,
            &options(fetch).load("load_word", WORDS),
        );
        assert_eq!(program.buffer_usages(), usages);
        let [v, i] = uploads(gpu, &program);
        let extra = Vertices::for_slot(&program, &gpu.queue, 2, &words(3000, 16)).unwrap();
        let slices = [v.slice(..), i.slice(..), extra.slice(..)];
        let mesh = program.bindings().buffers(slices).build().unwrap();
        assert_eq!(seen(gpu, &program, &mesh), [1006, 2002, 3009, 0]);

        let moved = [slices[0], slices[1], extra.slice(1..)];
        let result = drawn(gpu, &program, |it| it.draw(mesh.sliced(moved), 0..1, 0..1));
        refused(
            result,
            ErrorKind::Buffer,
            &["buffer 2", "accessor", "`base_offsets`"],
        );
    }
}
