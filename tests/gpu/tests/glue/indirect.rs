//! Draws whose arguments are in a buffer.

use gpu_tests::{Driver, Gpu, probe};
use vertex_pull::Fetch;
use wgpu::BufferUsages;

use crate::glue::ErrorKind::{Buffer, Draw, Unsupported};
use crate::glue::{Indices, Indirect};
use crate::rig::*;

pub(crate) fn arguments(gpu: &Gpu, words: &[u32]) -> wgpu::Buffer {
    gpu.buffer(bytemuck::cast_slice(words), BufferUsages::INDIRECT)
}

#[test]
fn a_multi_draw_stops_at_its_count_in_a_pass_and_in_a_bundle() {
    let gpu = Gpu::vulkan();
    // After one spare word, both have a draw each for the vertices 3, 5 and 7.
    let plain_draws = arguments(gpu, &[9, 1, 1, 3, 0, 1, 1, 5, 0, 1, 1, 7, 0]);
    let indexed_draws = arguments(gpu, &[9, 1, 1, 1, 0, 0, 1, 1, 0, 0, 0, 1, 1, 1, 4, 0]);
    let counts = arguments(gpu, &[0, 1, 2, 9]);
    let after = |draws: u32| match draws {
        0 => [probe::UNSEEN; 4],
        _ => [1002 + 4 * draws, 2000, 0, 0],
    };
    for fetch in FETCHES {
        let program = program(gpu, &plain(), &BOTH, &options(fetch));
        let pipeline = points(gpu, &program);
        let mesh = bindings(gpu, &program).build().unwrap();
        let indices = Indices::new(&program, &gpu.queue, &[5_u16, 3]).unwrap();
        for (buffer, indices) in [(&plain_draws, None), (&indexed_draws, Some(&indices))] {
            let in_a_pass = |indirect| {
                drawn_by(gpu, &pipeline, |recorder| match indices {
                    Some(indices) => recorder.draw_indexed_indirect(&mesh, indices, indirect),
                    None => recorder.draw_indirect(&mesh, indirect),
                })
            };
            let in_a_bundle = |indirect| {
                let mut encoder = bundle_encoder(gpu);
                let mut recorder = pipeline.begin(&mut encoder, ());
                match indices {
                    Some(indices) => recorder.draw_indexed_indirect(&mesh, indices, indirect)?,
                    None => recorder.draw_indirect(&mesh, indirect)?,
                }
                drop(recorder);
                Ok(replayed(
                    gpu,
                    &encoder.finish(&wgpu::RenderBundleDescriptor::default()),
                ))
            };
            let first = Indirect::new(buffer, 4);
            assert_eq!(in_a_pass(first), Ok(after(1)));
            for count in 0..4 {
                assert_eq!(in_a_pass(first.count(count)), Ok(after(count)));
                assert_eq!(in_a_bundle(first.count(count)), Ok(after(count)));
                let counted = first.count(3).count_from(&counts, 4 * u64::from(count));
                assert_eq!(in_a_pass(counted), Ok(after(count)));
                refused(in_a_bundle(counted), Unsupported, &["needs a render pass"]);
            }
            refused(in_a_pass(first.count(4)), Buffer, &["reads bytes 4.."]);
        }
    }
}

#[test]
fn bases_and_slices_add_to_the_arguments_without_a_feature() {
    let gpu = &limited(|_| {});
    let buffer = arguments(gpu, &[4, 3, 0, 0]);
    let moved = Indirect::new(&buffer, 0).bases(2, 10);
    for (fetch, first_index) in [
        (Fetch::Storage, true),
        (Fetch::Texture, false),
        (Fetch::Native, false),
    ] {
        let options = options(fetch).first_index(first_index);
        let program = program(gpu, &plain(), &BOTH, &options);
        let [v, i] = uploads(gpu, &program);
        let mesh = program.bind([v.slice(..), i.slice(..)]).unwrap();
        let seen = drawn(gpu, &program, |it| it.draw_indirect(&mesh, moved));
        assert_eq!(seen, Ok([1010, 2012, 0, 0]));
        let sliced = mesh.sliced([v.slice(80..), i.slice(400..)]);
        let seen = drawn(gpu, &program, |it| {
            it.draw_indirect(sliced, moved.bases(-1, 10))
        });
        assert_eq!(seen, Ok([1024, 2112, 0, 0]));

        // A vertex buffer can skip elements, but that leaves the builtins as they are.
        let reading = crate::rig::program(gpu, &wgsl("", "vertex, instance"), &BOTH, &options);
        let seen = drawn(gpu, &reading, |it| it.draw_indirect(&mesh, moved));
        match fetch {
            Fetch::Native => refused(seen, Draw, &["`vertex_index`", "`first_index`"]),
            _ => assert_eq!(seen, Ok([1010, 2012, 5, 12])),
        }
    }
    let program = program(gpu, &plain(), &BOTH, &options(Fetch::Storage));
    let mesh = bindings(gpu, &program).build().unwrap();
    let result = drawn(gpu, &program, |it| {
        it.draw_indirect(&mesh, moved.bases(0, 10))
    });
    refused(
        result,
        Draw,
        &["add 10 to `instance_index`", "`first_index`"],
    );
}

#[test]
fn arguments_that_the_device_cannot_read_are_refused() {
    let draw = |gpu: &Gpu, indirect: Indirect<'_>| {
        let program = program(gpu, &plain(), &BOTH, &options(Fetch::Texture));
        let mesh = bindings(gpu, &program).build().unwrap();
        drawn(gpu, &program, |it| it.draw_indirect(&mesh, indirect))
    };
    Driver::Vulkan.run(|gpu| {
        let good = arguments(gpu, &[1, 1, 0, 0, 0]);
        let unfit = buffer(gpu, 0, 4);
        let one = Indirect::new(&good, 0);
        for (indirect, cause) in [
            (Indirect::new(&unfit, 0), "`INDIRECT`"),
            (Indirect::new(&good, 2), "bytes 2..18"),
            (Indirect::new(&good, 8), "bytes 8..24 of a buffer of 20"),
            (Indirect::new(&good, u64::MAX - 3), "of a buffer of 20"),
            (one.count_from(&unfit, 0), "`INDIRECT`"),
            (one.count_from(&good, 20), "bytes 20..24"),
        ] {
            refused(draw(gpu, indirect), Buffer, &[cause]);
        }

        let plain = &limited(|_| {});
        let good = arguments(plain, &[1, 1, 0, 0]);
        let result = draw(plain, Indirect::new(&good, 0).count_from(&good, 0));
        refused(
            result,
            Unsupported,
            &["`Features::MULTI_DRAW_INDIRECT_COUNT`"],
        );
    });
    Driver::Gles30.run(|gpu| {
        let result = draw(gpu, Indirect::new(&buffer(gpu, 0, 4), 0));
        refused(result, Unsupported, &["no indirect draws"]);
    });
}
