//! The table of parameters.

use gpu_tests::Gpu;
use vertex_pull::Fetch;

use crate::glue::{ErrorKind, Program, Value};
use crate::rig::*;

fn moved(bytes: u64) -> [Value<'static>; 1] {
    [Value::BaseOffset { slot: 0, bytes }]
}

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

#[test]
fn a_hundred_draws_in_one_pass_have_their_own_base_offsets() {
    everywhere(|gpu, fetch| {
        let program = with_base_offsets(gpu, fetch);
        let starts = (0..100).map(|draw| [draw * 37 % 500, draw * 91 % 500]);
        let rows = starts.clone().map(|words| {
            (0..).zip(words).map(|(slot, word): (u32, u32)| {
                let bytes = u64::from(word) * 4;
                Value::BaseOffset { slot, bytes }
            })
        });
        // They count from the slices.
        let [v, i] = uploads(gpu, &program);
        let mesh = program.bindings().buffers(&[v.slice(12..), i.slice(..)]);
        let seen = seen_by_row(gpu, &program, &mesh.rows(rows).build().unwrap(), 100);
        let expected: Vec<_> = starts.map(|[v, i]| [1003 + v, 2000 + i, 0, 0]).collect();
        assert_eq!(seen, expected);
    });
}

#[test]
fn first_indices_differ_by_draw_within_a_bundle() {
    let gpu = Gpu::vulkan();
    let options = options(Fetch::Storage).first_index(true).params(1, 4);
    let program = program(gpu, &wgsl("", "vertex, instance"), &BOTH, &options);
    assert!(program.has_first_index());
    let row = |(vertex, instance)| [Value::FirstInstance(instance), Value::FirstVertex(vertex)];
    let mut mesh = bindings(gpu, &program)
        .rows([(2, 0), (-3, 5)].map(row))
        .build()
        .unwrap();

    let pipeline = pipeline(gpu, &program);
    let mut encoder = bundle_encoder(gpu);
    encoder.set_pipeline(&pipeline);
    for row in 0..2 {
        mesh.setter().row(row).set(&mut encoder).unwrap();
        encoder.draw(4..5, 0..1);
    }
    let bundle = encoder.finish(&wgpu::RenderBundleDescriptor::default());
    let last = || draws(gpu, &program, 1, |pass, _| pass.execute_bundles([&bundle]));
    assert_eq!(last(), [[1002, 2005, 1, 5]]);

    // The bundle is not stale, and draws with the new values.
    assert_eq!(
        mesh.write_rows(&gpu.queue, [(0, 0), (6, 1)].map(row)),
        Ok(false)
    );
    assert_eq!(last(), [[1020, 2001, 10, 1]]);
}

#[test]
fn texture_counts_are_given_by_name() {
    let gpu = Gpu::vulkan();
    let program = with_queries(gpu);
    let row = [
        Value::Samples("scene", 4),
        Value::Levels("albedo", 1),
        Value::Levels("albedo", 3),
        Value::Levels("scene", 9),
        Value::Samples("albedo", 9),
    ];
    let albedo = view(gpu, 3, 1);
    let scene = view(gpu, 1, 4);
    let mesh = bindings(gpu, &program).group(0, &[view_entry(0, &albedo), view_entry(1, &scene)]);
    assert_eq!(
        seen(gpu, &program, &mesh.rows([row]).build().unwrap()),
        [1006, 2002, 3, 4]
    );
}

#[test]
fn values_that_the_shader_has_no_use_for_are_ignored() {
    everywhere(|gpu, fetch| {
        let program = program(gpu, &plain(), &BOTH, &options(fetch));
        assert!(!program.has_first_index());
        let row = [
            Value::FirstVertex(9),
            Value::Levels("albedo", 2),
            moved(0)[0],
        ];
        let mesh = bindings(gpu, &program).rows([row; 2]).build().unwrap();
        assert_eq!(
            seen_by_row(gpu, &program, &mesh, 2),
            [[1000, 2000, 0, 0]; 2]
        );
    });
}

#[test]
fn a_value_that_is_read_and_not_given_is_named() {
    let gpu = Gpu::vulkan();
    let vertex = Value::FirstVertex(0);
    let instance = Value::FirstInstance(0);
    let first_index = options(Fetch::Storage).first_index(true);
    let both = program(gpu, &plain(), &BOTH, &first_index);
    let any = buffer(gpu, 0, 4);
    let phrases = ["`first_vertex`", "row 0", "Value::FirstVertex", "rows"];
    refused(both.bind(&[any.slice(..); 2]), ErrorKind::Value, &phrases);
    let rows = [[vertex, instance], [vertex, vertex]];
    let phrases = ["`first_instance`", "row 1", "Value::FirstInstance"];
    refused(
        bindings(gpu, &both).rows(rows).build(),
        ErrorKind::Value,
        &phrases,
    );

    let only_v = reporter("", "@location(0) v: u32", "v");
    let unread = program(gpu, &only_v, &BOTH, &first_index);
    bindings(gpu, &unread).rows([[vertex]]).build().unwrap();

    let queries = with_queries(gpu);
    for (given, what, value) in [
        (
            "albdeo",
            "`textureNumLevels(albedo)`",
            "Value::Levels(\"albedo\"",
        ),
        (
            "albedo",
            "`textureNumSamples(scene)`",
            "Value::Samples(\"scene\"",
        ),
    ] {
        let result = bindings(gpu, &queries)
            .rows([[Value::Levels(given, 1)]])
            .build();
        refused(result, ErrorKind::Value, &[what, value]);
    }
}

#[test]
fn the_table_grows_and_says_when_bundles_are_stale() {
    everywhere(|gpu, fetch| {
        let program = with_base_offsets(gpu, fetch);
        let native = fetch == Fetch::Native;
        let mut mesh = bindings(gpu, &program).rows([[]; 0]).build().unwrap();
        let mut write = |words: &[u32], stale| {
            let rows = words.iter().map(|&word| moved(u64::from(word) * 4));
            let before = mesh.bind_group(0).cloned();
            assert_eq!(mesh.write_rows(&gpu.queue, rows), Ok(stale));
            assert_eq!(mesh.bind_group(0) != before.as_ref(), stale && !native);
            let seen = seen_by_row(gpu, &program, &mesh, words.len().try_into().unwrap());
            assert!(
                seen.iter().map(|it| it[0] - 1000).eq(words.iter().copied()),
                "{seen:?}"
            );
        };
        write(&[5, 1, 9], !native);
        write(&[5, 1, 9], false);
        // A bundle holds a vertex buffer's offset itself.
        write(&[2, 1, 9], native);
        write(&[2, 1], native);
        write(&[2, 1, 3, 4], false);
        write(&[2, 1, 3, 4, 7], !native);
    });
}

#[test]
fn a_base_offset_that_cannot_be_followed_is_refused_and_changes_nothing() {
    let gpu = Gpu::vulkan();
    for fetch in FETCHES {
        let program = with_base_offsets(gpu, fetch);
        let mut mesh = bindings(gpu, &program).rows([moved(8)]).build().unwrap();
        for (slot, bytes, cause) in [
            (0, 6, "multiple of 4"),
            (1, 2052, "past the end of its slice of 2048"),
            (1, u64::MAX - 3, "past the end"),
            (2, 0, "slot 2, and the shader has 2 slots"),
        ] {
            let rows = [moved(0), [Value::BaseOffset { slot, bytes }]];
            refused(
                mesh.write_rows(&gpu.queue, rows),
                ErrorKind::Value,
                &["row 1", cause],
            );
        }
        assert_eq!(seen(gpu, &program, &mesh), [1008, 2002, 0, 0]);
    }
    let without = program(gpu, &plain(), &BOTH, &options(Fetch::Storage));
    let result = bindings(gpu, &without).rows([moved(8)]).build();
    refused(
        result,
        ErrorKind::Value,
        &["buffer 0 by 8 bytes", "`base_offsets`"],
    );
}

#[test]
fn an_empty_mesh_may_start_where_the_slice_ends() {
    everywhere(|gpu, fetch| {
        let program = with_base_offsets(gpu, fetch);
        let mesh = bindings(gpu, &program)
            .rows([moved(2048), moved(4)])
            .build()
            .unwrap();
        let seen = draws(gpu, &program, 1, |pass, _| {
            mesh.set(pass);
            pass.draw(0..0, 0..1);
            mesh.setter().row(1).set(pass).unwrap();
            pass.draw(0..1, 0..1);
        });
        assert_eq!(seen, [[1001, 2000, 0, 0]]);
    });
}

#[test]
fn a_row_that_is_not_there_or_has_lost_its_data_is_refused() {
    let gpu = Gpu::vulkan();
    for fetch in FETCHES {
        let program = with_base_offsets(gpu, fetch);
        let mut mesh = bindings(gpu, &program)
            .rows([0, 64].map(moved))
            .build()
            .unwrap();
        refused(
            mesh.setter().row(2).set(&mut bundle_encoder(gpu)),
            ErrorKind::Value,
            &["row 2", "have 2 rows"],
        );
        let [v, i] = uploads(gpu, &program);
        mesh.rebind(&[v.slice(..32), i.slice(..)]).unwrap();
        refused(
            mesh.setter().row(1).set(&mut bundle_encoder(gpu)),
            ErrorKind::Value,
            &["slice of 32"],
        );
    }
}

#[test]
#[should_panic(expected = "row 0 was chosen, and the bindings have 0 rows")]
fn the_short_setter_panics_with_the_errors_message() {
    let gpu = Gpu::vulkan();
    let program = with_base_offsets(gpu, Fetch::Storage);
    let mesh = bindings(gpu, &program).rows([[]; 0]).build().unwrap();
    mesh.set(&mut bundle_encoder(gpu));
}

#[test]
fn more_rows_than_a_buffer_holds_are_refused() {
    let gpu = limited(|limits| limits.max_buffer_size = 256 * 20);
    let program = with_base_offsets(&gpu, Fetch::Storage);
    let mut mesh = bindings(&gpu, &program)
        .rows([moved(4); 20])
        .build()
        .unwrap();
    assert_eq!(
        seen_by_row(&gpu, &program, &mesh, 20)[19],
        [1001, 2000, 0, 0]
    );
    let result = mesh.write_rows(&gpu.queue, [moved(4); 21]);
    refused(result, ErrorKind::Value, &["21 rows", "holds 20"]);
}
