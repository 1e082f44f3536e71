//! A slice per draw, without parameters.

use gpu_tests::Gpu;
use vertex_pull::{Attribute, Fetch, Format, Layout, StepMode};

use crate::glue::{
    Error,
    ErrorKind::{Buffer, Draw},
    Indices, Program,
};
use crate::rig::*;

const PULLED: [Fetch; 2] = [Fetch::Storage, Fetch::Texture];

/// What vertex 3 of instance 2 reports from slices that start at these bytes, indexed or not.
fn from(gpu: &Gpu, program: &Program, starts: [usize; 2]) -> Result<[u32; 4], Error> {
    let [v, i] = uploads(gpu, program);
    let mesh = program
        .bindings()
        .buffers([v.slice(..), i.slice(..)])
        .build()?;
    let moved = mesh.sliced([v.slice(starts[0]..), i.slice(starts[1]..)]);
    let indices = Indices::new(program, &gpu.queue, &[5_u32])?;
    let seen = drawn(gpu, program, |it| it.draw(moved, 1..4, 0..3));
    let indexed = drawn(gpu, program, |it| {
        it.draw_indexed(moved, &indices, .., -2, 1..3)
    });
    assert_eq!(seen, indexed);
    seen
}

#[test]
fn whole_elements_give_the_same_inputs_under_every_fetch() {
    let gpu = Gpu::vulkan();
    for fetch in FETCHES {
        let program = program(gpu, &plain(), &BOTH, &options(fetch));
        for (v, i) in [(0, 0), (2, 0), (0, 7), (130, 301)] {
            let starts = [v, i].map(|word| word as usize * 4);
            assert_eq!(from(gpu, &program, starts), Ok([1006 + v, 2002 + i, 0, 0]));
        }
    }
}

#[test]
fn bases_count_from_the_slice_that_is_bound() {
    let gpu = Gpu::vulkan();
    for fetch in [Fetch::Storage, Fetch::Native] {
        let program = program(gpu, &plain(), &BOTH, &options(fetch));
        let [v, i] = uploads(gpu, &program);
        let mesh = program.bind([v.slice(256..), i.slice(..)]).unwrap();
        let seen = drawn(gpu, &program, |recorder| {
            recorder.draw(mesh.sliced([v.slice(272..280), i.slice(..)]), .., 0..1)?;
            recorder.draw(mesh.sliced([v.slice(2048..), i.slice(..)]), .., 0..1)
        });
        assert_eq!(seen, Ok([1068, 2000, 0, 0]));
    }
}

#[test]
fn a_divisor_multiplies_the_base() {
    let gpu = Gpu::vulkan();
    let layouts = [VERTICES, INSTANCES.with_divisor(2)];
    let program = program(gpu, &plain(), &layouts, &options(Fetch::Storage));
    assert_eq!(from(gpu, &program, [0, 20]), Ok([1006, 2005 + 1, 0, 0]));

    let layouts = [VERTICES, INSTANCES.with_divisor(1 << 31)];
    let vast = crate::rig::program(gpu, &plain(), &layouts, &options(Fetch::Storage));
    refused(
        from(gpu, &vast, [0, 8]),
        Buffer,
        &["buffer 1", "reaches that far", "`base_offsets`"],
    );
}

#[test]
fn an_index_that_the_shader_reads_is_never_shifted() {
    let gpu = Gpu::vulkan();
    let reading = |more, fetch| program(gpu, &wgsl("", more), &BOTH, &options(fetch));
    for fetch in PULLED {
        let vertex = reading("vertex, 0u", fetch);
        refused(
            from(gpu, &vertex, [8, 0]),
            Buffer,
            &["`vertex_index`", "`base_offsets`"],
        );
        assert_eq!(from(gpu, &vertex, [0, 8]), Ok([1006, 2004, 3, 0]));

        let instance = reading("0u, instance", fetch);
        refused(
            from(gpu, &instance, [0, 8]),
            Buffer,
            &["`instance_index`", "`base_offsets`"],
        );
        assert_eq!(from(gpu, &instance, [8, 0]), Ok([1008, 2002, 0, 2]));
    }
    let native = reading("vertex, instance", Fetch::Native);
    assert_eq!(from(gpu, &native, [4, 8]), Ok([1007, 2004, 3, 2]));
    refused(
        from(gpu, &native, [2, 0]),
        Buffer,
        &["byte 2", "multiple of 4"],
    );
}

#[test]
fn what_no_base_can_reach_is_refused() {
    const CONSTANT: Layout =
        Layout::new(0, StepMode::Vertex, &[Attribute::new(1, Format::Uint32, 0)]);
    let gpu = Gpu::vulkan();
    for fetch in PULLED {
        let with = |second| program(gpu, &plain(), &[VERTICES, second], &options(fetch));
        let phrases = ["skips 12 bytes", "elements of 8", "`base_offsets`"];
        refused(from(gpu, &with(INSTANCES), [12, 0]), Buffer, &phrases);

        let in_step = with(INSTANCES.with_step(StepMode::Vertex));
        assert_eq!(from(gpu, &in_step, [16, 8]), Ok([1010, 2005, 0, 0]));
        let phrases = ["buffers 0 and 1", "2 and 4", "`base_offsets`"];
        refused(from(gpu, &in_step, [16, 16]), Buffer, &phrases);

        assert_eq!(from(gpu, &with(CONSTANT), [16, 0]), Ok([1010, 2000, 0, 0]));
        refused(
            from(gpu, &with(CONSTANT), [0, 4]),
            Buffer,
            &["buffer 1", "stride 0"],
        );
    }
}

#[test]
fn a_slice_of_what_is_not_bound_is_refused() {
    let gpu = Gpu::vulkan();
    let any = buffer(gpu, 0, 256);
    let other = buffer(gpu, 0, 256);
    let bound = any.slice(256..512);
    for fetch in [Fetch::Storage, Fetch::Native] {
        let program = program(gpu, &plain(), &BOTH, &options(fetch));
        let mesh = program.bind([bound; 2]).unwrap();
        for (slices, cause) in [
            (&[bound][..], "takes 2 buffers"),
            (&[bound, other.slice(256..512)], "`Bindings::rebind`"),
            (
                &[bound, any.slice(248..264)],
                "bytes 248..264, and only 256..512",
            ),
            (
                &[bound, any.slice(504..520)],
                "bytes 504..520, and only 256..512",
            ),
        ] {
            refused(
                drawn(gpu, &program, |it| it.draw(mesh.sliced(slices), 0..1, 0..1)),
                Buffer,
                &[cause],
            );
        }
    }
}

#[test]
fn a_draw_ends_where_its_slice_does() {
    let gpu = Gpu::vulkan();
    for (fetch, base_offsets) in FETCHES.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let options = options(fetch).base_offsets(base_offsets);
        let program = program(gpu, &plain(), &BOTH, &options);
        let [v, i] = uploads(gpu, &program);
        let mesh = program.bind([v.slice(..), i.slice(..)]).unwrap();
        let until = |end| mesh.sliced([v.slice(8..end), i.slice(4..12)]);
        let short = drawn(gpu, &program, |it| it.draw(until(24), 0..3, ..));
        refused(short, Draw, &["buffer 0", "holds 2 elements"]);
        let all = drawn(gpu, &program, |it| it.draw(until(28), .., ..));
        assert_eq!(all, Ok([1006, 2002, 0, 0]));
    }
}
