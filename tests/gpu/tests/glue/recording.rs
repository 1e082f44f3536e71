//! Adopted pipelines, dispatches, `generation`, and what a refused call leaves behind.

use gpu_tests::Gpu;
use vertex_pull::{Fetch, Format, Layout};

use crate::allocation::Tally;
use crate::glue::ErrorKind::{self, Draw};
use crate::glue::{Error, Indices, Indirect, Pipeline, Program, Recorder, Vertices};
use crate::indirect::arguments;
use crate::rig::*;

#[test]
fn an_adopted_pipeline_draws_what_a_built_one_does() {
    everywhere(|gpu, fetch| {
        for base_offsets in [false, true] {
            let options = options(fetch).base_offsets(base_offsets);
            let program = program(gpu, &plain(), &BOTH, &options);
            let builder = program.pipeline(&gpu.queue);
            let adopted = builder.adopt(pipeline(gpu, &program)).unwrap();
            let [v, i] = uploads(gpu, &program);
            let mesh = program.bind([v.slice(..), i.slice(..)]).unwrap();
            let moved = mesh.sliced([v.slice(80..), i.slice(400..)]);
            let seen = drawn_by(gpu, &adopted, |it| it.draw(moved, .., 411..));
            assert_eq!(seen, Ok([1510, 2511, 0, 0]));
            let past = drawn_by(gpu, &adopted, |it| it.draw(moved, .., 411..413));
            refused(past, Draw, &["holds 412 elements"]);
        }
    });
}

#[test]
fn a_recorder_sets_again_what_was_changed_through_the_pass() {
    everywhere(|gpu, fetch| {
        let [ours, other] =
            ["1u, 0u", "2u, 0u"].map(|more| program(gpu, &wgsl("", more), &BOTH, &options(fetch)));
        let [v, i] = uploads(gpu, &ours);
        let mesh = ours.bind([v.slice(..), i.slice(..)]).unwrap();
        let swapped = other.bind([i.slice(..), v.slice(..)]).unwrap();
        let [indices, others] =
            [3_u16, 9].map(|it| Indices::new(&ours, &gpu.queue, &[it]).unwrap());
        let seen = drawn(gpu, &ours, |recorder| {
            recorder.draw_indexed(&mesh, &indices, .., 0, 0..1)?;
            let pass = recorder.pass();
            pass.set_pipeline(&pipeline(gpu, &other));
            swapped.set(pass).unwrap();
            others.set(pass);
            recorder.draw_indexed(&mesh, &indices, .., 0, 0..3)
        });
        assert_eq!(seen, Ok([1006, 2002, 1, 0]));
    });
}

#[test]
fn the_generation_changes_when_a_bundle_would_be_stale() {
    everywhere(|gpu, fetch| {
        let queue = &gpu.queue;
        let source = reporter("", "@location(0) v: u32", "v");
        let program = program(
            gpu,
            &source,
            &[Layout::single(Format::Uint32)],
            &options(fetch),
        );
        let pipeline = points(gpu, &program);
        let mut v = Vertices::for_slot(&program, queue, 0, &[1_u32, 2]).unwrap();
        let mesh = program.bind([v.slice(..)]).unwrap();
        let record = || {
            let mut encoder = bundle_encoder(gpu);
            pipeline
                .begin(&mut encoder, ())
                .draw(&mesh, .., ..)
                .unwrap();
            (
                mesh.generation(),
                encoder.finish(&wgpu::RenderBundleDescriptor::default()),
            )
        };
        let (mut generation, mut bundle) = record();
        // As long, shorter, longer in the same room, moved, and as long again.
        for (count, is_stale) in [(2, false), (1, true), (2, true), (50, true), (50, false)] {
            let data = words(v.len() * 100 + count, count);
            v.replace(queue, &data).unwrap();
            assert_eq!(mesh.generation() != generation, is_stale, "{count}");
            if is_stale {
                (generation, bundle) = record();
            }
            assert_eq!(replayed(gpu, &bundle)[0], data[data.len() - 1]);
        }

        let mut mesh = mesh;
        mesh.rebind([v.slice(..)]).unwrap();
        assert_eq!(mesh.generation(), generation);
        mesh.rebind([v.slice(..4)]).unwrap();
        assert_ne!(mesh.generation(), generation);
    });
}

#[test]
fn a_refused_call_records_nothing() {
    let gpu = Gpu::vulkan();
    for fetch in FETCHES {
        let options = options(fetch).base_offsets(true).merge_instances(4);
        let program = program(gpu, &plain(), &BOTH, &options);
        let [v, i] = uploads(gpu, &program);
        let mesh = program.bind([v.slice(..), i.slice(..)]).unwrap();
        let wider = crate::rig::program(
            gpu,
            &plain(),
            &[VERTICES.with_stride(12), INSTANCES],
            &options,
        );
        let foreign = bindings(gpu, &wider).build().unwrap();
        let indices = Indices::new(&program, &gpu.queue, &[0_u16, 300]).unwrap();
        let short = arguments(gpu, &[0; 3]);

        let pipeline = points(gpu, &program);
        let pass = &mut Tally::default();
        let mut recorder = pipeline.begin(pass, ());
        let begun = recorder.pass().calls;
        let results = [
            recorder.draw(&mesh, 0..257, 0..1),
            recorder.draw(&mesh, 0..4, 0..513),
            recorder.draw((), 0..4, 0..1),
            recorder.draw(&foreign, 0..4, 0..1),
            recorder.draw(mesh.at(0), 0..4, 0..1),
            recorder.draw(mesh.sliced([v.slice(8..), i.slice(2..)]), 0..4, 0..1),
            recorder.draw_indexed(&mesh, &indices, .., 0, 0..1),
            recorder.draw_indexed(&mesh, &indices, 0..3, 0, 0..1),
            recorder.draw_indirect(&mesh, Indirect::new(&short, 0)),
            recorder.draw_indexed_indirect(&mesh, &indices, Indirect::new(&short, 0)),
            recorder.set_immediates(&0_u32),
        ];
        assert!(results.iter().all(Result::is_err), "{results:?}");
        assert_eq!(recorder.pass().calls, begun);
        recorder.draw(&mesh, 0..4, 0..1).unwrap();
        assert!(recorder.pass().calls > begun);
    }
}

/// Stores one more than the highest invocation of each axis.
fn measuring(gpu: &Gpu, declarations: &str, size: &str) -> Program {
    let source = format!(
        "{declarations}
        @group(0) @binding(0) var<storage, read_write> ends: array<atomic<u32>, 3>;
        @compute @workgroup_size({size}) fn cs(@builtin(global_invocation_id) id: vec3u) {{
            for (var axis = 0; axis < 3; axis++) {{ atomicMax(&ends[axis], id[axis] + 1); }}
        }}"
    );
    program(gpu, &source, &[], &options(Fetch::Storage))
}

fn measured(
    gpu: &Gpu,
    (program, pipeline): (&Program, &Pipeline),
    dispatch: impl FnOnce(&mut Recorder<'_, '_, wgpu::ComputePass<'_>>) -> Result<(), Error>,
) -> Result<[u32; 3], Error> {
    let ends = gpu.buffer(
        &[0; 12],
        wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC,
    );
    let layout = program.bind_group_layout(0).unwrap();
    let group = crate::groups::bind_group(gpu, layout, &[entry(0, &ends)]);
    let mut result = Ok(());
    gpu.compute(|pass| {
        pass.set_bind_group(0, &group, &[]);
        result = dispatch(&mut pipeline.begin(pass, ()));
    });
    let ends = bytemuck::pod_read_unaligned(&gpu.read_buffer(&ends));
    assert!(result.is_ok() || ends == [0; 3]);
    result.map(|()| ends)
}

#[test]
fn a_dispatch_rounds_invocations_up_to_whole_workgroups() {
    let gpu = &limited(|_| {});
    let program = measuring(gpu, "", "4, 2");
    let builder = program.pipeline(&gpu.queue);
    let raw = gpu
        .device
        .create_compute_pipeline(&program.compute_descriptor());
    let workgroups = arguments(gpu, &[3, 1, 1, 1, 2, 5]);
    for pipeline in [builder.clone().build(), builder.adopt(raw)] {
        let job = (&program, &pipeline.unwrap());
        assert_eq!(measured(gpu, job, |it| it.dispatch((), 0)), Ok([0; 3]));
        assert_eq!(measured(gpu, job, |it| it.dispatch((), 8)), Ok([8, 2, 1]));
        assert_eq!(
            measured(gpu, job, |it| it.dispatch((), [9, 3])),
            Ok([12, 4, 1])
        );
        assert_eq!(
            measured(gpu, job, |it| it.dispatch((), [1, 1, 3])),
            Ok([4, 2, 3])
        );
        let result = measured(gpu, job, |it| it.dispatch((), 4 * 65_535 + 1));
        refused(result, Draw, &["[65536, 1, 1] workgroups", "allows 65535"]);

        for (count, ends) in [(1, [12, 2, 1]), (2, [12, 4, 5])] {
            let indirect = Indirect::new(&workgroups, 0).count(count);
            assert_eq!(
                measured(gpu, job, |it| it.dispatch_indirect((), indirect)),
                Ok(ends)
            );
        }
    }
}

#[test]
fn a_workgroup_size_from_an_override_must_be_stated() {
    let gpu = Gpu::vulkan();
    let program = measuring(gpu, "override width = 8u;", "width");
    let builder = program.pipeline(&gpu.queue);
    let nine = |pipeline: Result<Pipeline, Error>| {
        measured(gpu, (&program, &pipeline?), |it| it.dispatch((), 9))
    };
    refused(
        nine(builder.clone().build()),
        Draw,
        &["`PipelineBuilder::workgroup_size`"],
    );
    assert_eq!(
        nine(builder.workgroup_size([8, 1, 1]).build()),
        Ok([16, 1, 1])
    );
}

#[test]
fn a_call_or_a_pipeline_of_the_wrong_kind_is_refused() {
    let gpu = Gpu::vulkan();
    let computing = measuring(gpu, "", "1");
    let drawing = program(gpu, &reporter("", "", "0u"), &[], &options(Fetch::Storage));
    let compute = computing.pipeline(&gpu.queue).build().unwrap();
    let render = points(gpu, &drawing);

    let result = drawn_by(gpu, &compute, |it| it.draw((), 0..1, ..));
    refused(result, Draw, &["call `dispatch`"]);
    let result = drawn_by(gpu, &render, |it| it.draw_mesh_tasks((), 1));
    refused(result, Draw, &["call `draw`"]);
    let result = measured(gpu, (&computing, &render), |it| it.dispatch((), 1));
    refused(result, Draw, &["call `draw`"]);
    let result = computing
        .pipeline(&gpu.queue)
        .adopt(pipeline(gpu, &drawing));
    refused(result, ErrorKind::Pipeline, &["this kind of pipeline"]);
}
