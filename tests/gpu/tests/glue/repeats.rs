//! Bindings remember what their checks found. No later draw may rely on that after a change.

use gpu_tests::{Gpu, probe};
use vertex_pull::{Fetch, Options};

use crate::glue::ErrorKind::{Draw, Layout};
use crate::glue::{Bindings, Pipeline, Program, Vertices};
use crate::rig::*;

/// Reports the first word of a uniform, in the group that also holds the pulled buffers.
fn with_camera(gpu: &Gpu, options: Options) -> Program {
    let source = wgsl(&uniform("camera", 0, 9), "camera.x, 0u");
    program(gpu, &source, &BOTH, &options.group(0).binding(0))
}

/// Every pipeline draws all of `mesh` twice, and so does one without a recorder.
#[track_caller]
fn all_see(
    gpu: &Gpu,
    (program, pipelines): (&Program, &[Pipeline]),
    mesh: &Bindings,
    vertices: u32,
    last: [u32; 4],
) {
    let count = u32::try_from(pipelines.len()).unwrap() * 2;
    let seen = probe::capture(gpu, [count, 1], |pass| {
        for at in 0..count {
            probe::aim(pass, [at, 0], 1);
            let mut recorder = pipelines[at as usize / 2].begin(pass, ());
            recorder.draw(mesh, .., 2..3).unwrap();
            assert!(recorder.draw(mesh, 0..=vertices, 2..3).is_err());
        }
    });
    assert_eq!(seen, vec![last; count as usize]);
    let seen = draws(gpu, program, 2, |pass, _| {
        mesh.set(pass).unwrap();
        pass.draw(0..vertices, 2..3);
    });
    assert_eq!(seen, [last; 2]);
}

#[test]
fn a_repeated_draw_sees_every_change() {
    everywhere(|gpu, fetch| {
        let queue = &gpu.queue;
        let new_program = || with_camera(gpu, options(fetch).base_offsets(true));
        let program = new_program();
        let adopted = program.pipeline(queue).adopt(pipeline(gpu, &program));
        // More programs than the bindings remember.
        let mut pipelines = vec![points(gpu, &program), adopted.unwrap()];
        pipelines.extend((0..3).map(|_| points(gpu, &new_program())));
        let all = (&program, &pipelines[..]);

        let [other, i] = uploads(gpu, &program);
        let mut v = Vertices::for_slot(&program, queue, 0, &[[1_u32; 2], [2; 2], [3; 2]]).unwrap();
        let cameras = [50, 60].map(|first| buffer(gpu, first, 4));
        let mesh = program.bindings().buffers([v.slice(..), i.slice(..)]);
        let mut mesh = mesh.group(0, &[entry(9, &cameras[0])]).build().unwrap();
        all_see(gpu, all, &mesh, 3, [3, 2002, 50, 0]);

        // As long, shorter, longer in the same room, and moved.
        for (count, value) in [(3, 10), (2, 11), (3, 12), (3000, 13)] {
            let mut data = vec![[0; 2]; count as usize - 1];
            data.push([value; 2]);
            v.replace(queue, &data).unwrap();
            all_see(gpu, all, &mesh, count, [value, 2002, 50, 0]);
        }

        mesh.rebind_group(0, &[entry(9, &cameras[1])]).unwrap();
        all_see(gpu, all, &mesh, 3000, [13, 2002, 60, 0]);
        mesh.rebind([other.slice(4..44), i.slice(8..)]).unwrap();
        all_see(gpu, all, &mesh, 5, [1009, 2004, 60, 0]);

        // Enough rows of parameters to replace their table twice, between draws of the whole.
        for pipeline in &pipelines[..2] {
            let seen = probe::capture(gpu, [80, 1], |pass| {
                let mut recorder = pipeline.begin(pass, ());
                for at in 0..80 {
                    probe::aim(recorder.pass(), [at, 0], 1);
                    let moved = mesh.sliced([other.slice(4..44), i.slice(8 + 4 * at as usize..)]);
                    recorder.draw(&mesh, .., 2..3).unwrap();
                    recorder.draw(moved, .., 2..3).unwrap();
                    if at % 2 == 0 {
                        recorder.draw(&mesh, .., 2..3).unwrap();
                    }
                }
            });
            let expected = (0..80).map(|at| [1009, 2004 + at % 2 * at, 60, 0]);
            assert_eq!(seen, expected.collect::<Vec<_>>());
        }
        all_see(gpu, all, &mesh, 5, [1009, 2004, 60, 0]);
    });
}

#[test]
fn data_may_change_between_two_draws_of_one_recorder() {
    everywhere(|gpu, fetch| {
        let program = program(gpu, &plain(), &BOTH, &options(fetch));
        let [_, i] = uploads(gpu, &program);
        let mut v = Vertices::for_slot(&program, &gpu.queue, 0, &[[1_u32; 2]; 2]).unwrap();
        let mesh = program.bind([v.slice(..), i.slice(..)]).unwrap();
        let seen = drawn(gpu, &program, |recorder| {
            recorder.draw(&mesh, .., 0..1)?;
            v.replace(&gpu.queue, &[[2; 2]])?;
            refused(recorder.draw(&mesh, 0..2, 0..1), Draw, &["holds 1 element"]);
            v.write_at(&gpu.queue, 2999, &[[3; 2]])?;
            recorder.draw(&mesh, .., 0..1)
        });
        assert_eq!(seen, Ok([3, 2000, 0, 0]));
    });
}

#[test]
fn bindings_that_gain_a_group_are_checked_again_for_another_program() {
    let gpu = Gpu::vulkan();
    let [maker, other] = [0, 1].map(|binding| {
        let source = wgsl(&uniform("camera", 0, binding), "camera.x, 0u");
        program(gpu, &source, &BOTH, &options(Fetch::Storage))
    });
    let camera = buffer(gpu, 50, 4);
    let layout = other.bind_group_layout(0).unwrap();
    let group = crate::groups::bind_group(gpu, layout, &[entry(1, &camera)]);
    let draw = |mesh: &Bindings| {
        drawn(gpu, &other, |recorder| {
            recorder.pass().set_bind_group(0, &group, &[]);
            recorder.draw(mesh, 0..4, 0..3)
        })
    };
    let mut mesh = bindings(gpu, &maker).build().unwrap();
    assert_eq!(draw(&mesh), Ok([1006, 2002, 50, 0]));
    mesh.rebind_group(0, &[entry(0, &camera)]).unwrap();
    refused(draw(&mesh), Layout, &["group 0 differs"]);
}

#[test]
fn bindings_stop_following_vertices_whose_buffer_is_bound_in_their_place() {
    let gpu = Gpu::vulkan();
    let program = program(gpu, &plain(), &BOTH, &options(Fetch::Storage));
    let [mut v, i] = uploads(gpu, &program);
    let mut mesh = program.bind([v.slice(..32), i.slice(..)]).unwrap();
    let old = v.buffer().unwrap().clone();
    mesh.rebind([old.slice(..32).into(), i.slice(..)]).unwrap();
    v.replace(&gpu.queue, &[0; 8192]).unwrap();
    assert_eq!(seen(gpu, &program, &mesh), [1006, 2002, 0, 0]);
}
