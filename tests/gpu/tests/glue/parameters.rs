//! The values that a recorder gives each draw through the parameters.

use gpu_tests::{Gpu, probe};
use vertex_pull::Fetch;

use crate::glue::ErrorKind::{Buffer, Resource};
use crate::glue::{Indices, Program};
use crate::rig::*;

fn with_base_offsets(gpu: &Gpu, fetch: Fetch) -> Program {
    program(gpu, &plain(), &BOTH, &options(fetch).base_offsets(true))
}

/// Reports the levels of `albedo` and the samples of `scene`.
fn with_queries(gpu: &Gpu) -> Program {
    let declarations = "@group(0) @binding(0) var albedo: texture_2d<f32>;
        @group(0) @binding(1) var scene: texture_multisampled_2d<f32>;";
    let source = wgsl(
        declarations,
        "textureNumLevels(albedo), textureNumSamples(scene)",
    );
    let options = options(Fetch::Storage).texture_builtins(true);
    program(gpu, &source, &BOTH, &options)
}

/// Draws from 100 pairs of slices, in three frames.
fn a_hundred_draws(gpu: &Gpu, fetch: Fetch) {
    let program = with_base_offsets(gpu, fetch);
    let [v, i] = uploads(gpu, &program);
    let mesh = program.bind([v.slice(12..), i.slice(..)]).unwrap();
    let generation = mesh.generation();
    for frame in [0, 0, 7] {
        let starts = |draw| [3 + draw * 37 % 500, (frame + draw * 91) % 500];
        let seen = recorded(gpu, &program, 100, |recorder, draw| {
            let [a, b] = starts(draw).map(|word| word as usize * 4);
            recorder.draw(mesh.sliced([v.slice(a..), i.slice(b..)]), 0..1, 0..1)
        });
        let expected = (0..100)
            .map(starts)
            .map(|[v, i]| [1000 + v, 2000 + i, 0, 0]);
        assert_eq!(seen, expected.collect::<Vec<_>>());
    }
    assert_eq!(mesh.generation(), generation, "no bundle is stale");
    assert_eq!(seen(gpu, &program, &mesh), [1009, 2002, 0, 0]);
}

#[test]
fn a_hundred_draws_in_one_pass_have_their_own_base_offsets() {
    everywhere(a_hundred_draws);
}

#[test]
fn frames_with_a_recorder_for_each_draw_soon_need_no_new_table() {
    let gpu = Gpu::vulkan();
    let options = options(Fetch::Storage).base_offsets(true).group(0);
    let program = program(gpu, &plain(), &BOTH, &options);
    let pipeline = points(gpu, &program);
    let [v, i] = uploads(gpu, &program);
    let mesh = program.bind([v.slice(..), i.slice(..)]).unwrap();
    let groups = [(); 4].map(|()| {
        let seen = probe::capture(gpu, [100, 1], |pass| {
            for draw in 0..100 {
                probe::aim(pass, [draw, 0], 1);
                let moved = mesh.sliced([v.slice(draw as usize * 4..), i.slice(..)]);
                pipeline.begin(pass, ()).draw(moved, 0..1, 0..1).unwrap();
            }
        });
        assert!(seen.iter().map(|it| it[0]).eq(1000..1100), "{seen:?}");
        mesh.bind_group(0).unwrap()
    });
    assert!(groups[2] == groups[3], "the last frame made a bind group");
}

#[test]
fn a_pass_may_have_more_rows_than_a_buffer_holds() {
    let gpu = limited(|limits| limits.max_buffer_size = 256 * 20);
    a_hundred_draws(&gpu, Fetch::Storage);
}

#[test]
fn base_vertices_differ_by_draw_within_a_bundle_and_are_never_overwritten() {
    let gpu = Gpu::vulkan();
    let options = options(Fetch::Storage).first_index(true).params(1, 4);
    let flag = wgpu::DownlevelFlags::BASE_VERTEX;
    let program = lacking(gpu, flag, &wgsl("", "vertex, instance"), &options);
    assert!(program.has_first_index());
    let mesh = bindings(gpu, &program).build().unwrap();
    let indices = Indices::new(&program, &gpu.queue, &[4_u16]).unwrap();

    let pipeline = points(gpu, &program);
    let mut encoder = bundle_encoder(gpu);
    let mut recorder = pipeline.begin(&mut encoder, ());
    recorder.draw_indexed(&mesh, &indices, .., 2, 0..1).unwrap();
    recorder
        .draw_indexed(&mesh, &indices, .., -3, 5..6)
        .unwrap();
    drop(recorder);
    let bundle = encoder.finish(&wgpu::RenderBundleDescriptor::default());
    assert_eq!(replayed(gpu, &bundle), [1002, 2005, 1, 5]);

    let others = recorded(gpu, &program, 40, |recorder, draw| {
        recorder.draw_indexed(&mesh, &indices, .., draw.cast_signed(), 1..2)
    });
    assert!(others.iter().map(|it| it[2]).eq(4..44), "{others:?}");
    assert_eq!(replayed(gpu, &bundle), [1002, 2005, 1, 5]);
}

#[test]
fn texture_counts_are_given_by_name_and_a_missing_one_is_named() {
    let gpu = Gpu::vulkan();
    let program = with_queries(gpu);
    let albedo = counted(gpu, 3, 1);
    let scene = counted(gpu, 1, 4);
    let views = [view_entry(0, &albedo), view_entry(1, &scene)];
    let mesh = bindings(gpu, &program).group(0, &views).build().unwrap();
    let with = |counts: &[_]| {
        drawn(gpu, &program, |recorder| {
            for &(name, view) in counts {
                recorder.set_counts(name, view)?;
            }
            recorder.draw(&mesh, 0..4, 0..3)
        })
    };
    let all = [("scene", &scene), ("albedo", &scene), ("albedo", &albedo)];
    assert_eq!(with(&all), Ok([1006, 2002, 3, 4]));

    let phrases = ["`textureNumLevels(albedo)`", "set_counts(\"albedo\""];
    refused(with(&all[..1]), Resource, &phrases);
    let phrases = ["`textureNumSamples(scene)`", "set_counts(\"scene\""];
    refused(with(&all[2..]), Resource, &phrases);
    refused(
        with(&[("albdeo", &albedo)]),
        Resource,
        &["no texture `albdeo`"],
    );
}

#[test]
fn a_draw_without_buffers_has_counts_too() {
    everywhere(|gpu, fetch| {
        let declarations = "@group(0) @binding(0) var sky: texture_2d<f32>;";
        let source = reporter(declarations, "", "textureNumLevels(sky)");
        let program = program(gpu, &source, &[], &options(fetch).texture_builtins(true));
        let layout = program.bind_group_layout(0).unwrap();
        let skies = [2, 5].map(|levels| counted(gpu, levels, 1));
        let seen = recorded(gpu, &program, 2, |recorder, draw| {
            let sky = &skies[draw as usize];
            let group = crate::groups::bind_group(gpu, layout, &[view_entry(0, sky)]);
            recorder.pass().set_bind_group(0, &group, &[]);
            recorder.set_counts("sky", sky)?;
            recorder.draw((), 0..1, ..)
        });
        assert_eq!(seen, [[2; 4], [5; 4]]);
    });
}

#[test]
fn counts_that_the_shader_has_no_use_for_are_ignored() {
    everywhere(|gpu, fetch| {
        let declarations = "@group(0) @binding(0) var albedo: texture_2d<f32>;";
        let source = wgsl(declarations, "textureDimensions(albedo)");
        let program = program(gpu, &source, &BOTH, &options(fetch));
        assert_eq!(program.has_first_index(), fetch == Fetch::Texture);
        let albedo = counted(gpu, 3, 1);
        let mesh = bindings(gpu, &program).group(0, &[view_entry(0, &albedo)]);
        let mesh = mesh.build().unwrap();
        let seen = drawn(gpu, &program, |recorder| {
            recorder.set_counts("albedo", &albedo)?;
            recorder.draw(&mesh, 0..1, 0..1)
        });
        assert_eq!(seen, Ok([1000, 2000, 4, 1]));
    });
}

#[test]
fn set_cannot_supply_texture_counts() {
    let gpu = Gpu::vulkan();
    let mesh = bindings(gpu, &with_queries(gpu)).build().unwrap();
    let phrase = "`textureNumLevels(albedo)` from the parameters, which only a recorder";
    refused(mesh.set(&mut bundle_encoder(gpu)), Resource, &[phrase]);
}

#[test]
fn a_base_offset_that_cannot_be_followed_is_refused() {
    let gpu = Gpu::vulkan();
    for fetch in FETCHES {
        let program = with_base_offsets(gpu, fetch);
        let [v, i] = uploads(gpu, &program);
        let mesh = program.bind([v.slice(..), i.slice(..)]).unwrap();
        for (start, cause) in [
            (6, "multiple of 4"),
            (2052, "only 0..2048 are bound"),
            (usize::MAX - 3, "only 0..2048 are bound"),
        ] {
            let moved = mesh.sliced([v.slice(..), i.slice(start..)]);
            let result = drawn(gpu, &program, |it| it.draw(moved, 0..1, 0..1));
            refused(result, Buffer, &["buffer 1", cause]);
        }
    }
}

#[test]
fn an_empty_mesh_may_start_where_the_slice_ends() {
    everywhere(|gpu, fetch| {
        let program = with_base_offsets(gpu, fetch);
        let [v, i] = uploads(gpu, &program);
        let mesh = program.bind([v.slice(..), i.slice(..)]).unwrap();
        let seen = drawn(gpu, &program, |recorder| {
            recorder.draw(mesh.sliced([v.slice(4..), i.slice(..)]), 0..1, 0..1)?;
            recorder.draw(mesh.sliced([v.slice(2048..), i.slice(..)]), .., 0..1)
        });
        assert_eq!(seen, Ok([1001, 2000, 0, 0]));
    });
}
