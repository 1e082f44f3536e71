//! Merged instances, vertex divisors, `slot(n)` and `defaults`, in every kind of draw.

use std::ops::Range;

use gpu_tests::{Driver, Gpu, probe};
use vertex_pull::{Fetch, Options};
use wgpu::BufferUsages;

use crate::glue::{Error, Instances, Program, ProgramBuilder, Value};
use crate::glue::{
    ErrorKind::{Buffer, Draw, Layout, Unsupported},
    Vertices,
};
use crate::rig::*;

/// Leaves vertex 2 out.
const PATTERN: [u32; 3] = [3, 0, 1];

/// Puts each vertex of 16 instances in a row on a texel of its own.
fn spreading() -> String {
    format!(
        "{SEEN}
        @vertex fn vs(
            @location(0) v: u32, @location(1) i: u32,
            @builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32,
        ) -> Seen {{
            let x = (f32(instance % 16 * 4 + vertex) + 0.5) / 32.0 - 1.0;
            return Seen(vec4(x, 0.0, 0.0, 1.0), vec4(v, i, vertex, instance));
        }}
        @fragment fn fs(seen: Seen) -> @location(0) vec4<u32> {{ return seen.bits; }}"
    )
}

fn merged(gpu: &Gpu, options: Options) -> Program {
    program(gpu, &spreading(), &BOTH, &options.merge_instances(4))
}

/// What an instanced draw of these vertices shows, from the whole of the [`uploads`].
fn instanced(vertices: &[u32], instances: Range<u32>) -> Vec<[u32; 4]> {
    let mut texels = vec![[probe::UNSEEN; 4]; 64];
    for instance in instances {
        for &vertex in vertices {
            texels[(instance % 16 * 4 + vertex) as usize] =
                [1000 + 2 * vertex, 2000 + instance, vertex, instance];
        }
    }
    texels
}

fn spread(
    gpu: &Gpu,
    program: &Program,
    draw: impl FnOnce(&mut wgpu::RenderPass<'_>),
) -> Vec<[u32; 4]> {
    let pipeline = pipeline(gpu, program);
    probe::capture(gpu, [64, 1], |pass| {
        pass.set_pipeline(&pipeline);
        draw(pass);
    })
}

#[test]
fn one_call_draws_the_instances_under_every_fetch() {
    everywhere(|gpu, fetch| {
        let program = merged(gpu, options(fetch));
        let mesh = bindings(gpu, &program).build().unwrap();
        for (instances, vertices) in [
            (Instances::new(&program), &[0, 1, 2, 3][..]),
            (Instances::indexed(&program, &PATTERN, 12), &PATTERN),
        ] {
            let instances = instances.unwrap();
            for range in [0..3, 5..12, 4..4] {
                let expected = instanced(vertices, range.clone());
                let direct = spread(gpu, &program, |pass| {
                    mesh.set(pass);
                    instances.draw(pass, range.clone()).unwrap();
                });
                assert_eq!(direct, expected);

                if gpu.driver != Driver::Gles30 {
                    let words = [vec![9], instances.indirect_args(range).unwrap()].concat();
                    let arguments =
                        gpu.buffer(bytemuck::cast_slice(&words), BufferUsages::INDIRECT);
                    let indirect = spread(gpu, &program, |pass| {
                        mesh.set(pass);
                        instances.draw_indirect(pass, &arguments, 4);
                    });
                    assert_eq!(indirect, expected);
                }
            }
        }
    });
}

#[test]
fn a_pattern_reaches_the_last_instance_on_both_sides_of_16_bits() {
    everywhere(|gpu, fetch| {
        let program = merged(gpu, options(fetch));
        let [v, _] = uploads(gpu, &program);
        let i = Vertices::for_slot(&program, &gpu.queue, 1, &words(2000, 16_385)).unwrap();
        let mesh = program.bind(&[v.slice(..), i.slice(..)]).unwrap();
        for capacity in [16_383, 16_384, 16_385] {
            let instances = Instances::indexed(&program, &PATTERN, capacity).unwrap();
            let last = capacity - 2..capacity;
            let seen = spread(gpu, &program, |pass| {
                mesh.set(pass);
                instances.draw(pass, last.clone()).unwrap();
            });
            assert_eq!(seen, instanced(&PATTERN, last));
        }
    });
}

#[test]
fn reserving_grows_a_pattern_past_16_bits() {
    everywhere(|gpu, fetch| {
        let program = merged(gpu, options(fetch));
        let [v, _] = uploads(gpu, &program);
        let i = Vertices::for_slot(&program, &gpu.queue, 1, &words(2000, 20_000)).unwrap();
        let mesh = program.bind(&[v.slice(..), i.slice(..)]).unwrap();
        let mut instances = Instances::indexed(&program, &PATTERN, 0).unwrap();
        for (count, capacity) in [(3, 3), (2, 3), (4, 6), (20_000, 20_000)] {
            instances.reserve(count).unwrap();
            assert_eq!(instances.capacity(), capacity);
            let seen = spread(gpu, &program, |pass| {
                mesh.set(pass);
                instances.draw(pass, count - 2..count).unwrap();
            });
            assert_eq!(seen, instanced(&PATTERN, count - 2..count));
        }
    });
}

#[test]
fn a_bundle_draws_merged_instances_from_the_first_instance_of_its_row() {
    let gpu = Gpu::vulkan();
    let program = merged(gpu, options(Fetch::Storage).first_index(true));
    let rows = [[Value::FirstVertex(0), Value::FirstInstance(7)]];
    let mesh = bindings(gpu, &program).rows(rows).build().unwrap();
    let instances = Instances::indexed(&program, &PATTERN, 2).unwrap();
    let pipeline = pipeline(gpu, &program);
    let mut encoder = bundle_encoder(gpu);
    encoder.set_pipeline(&pipeline);
    mesh.set(&mut encoder);
    instances.draw(&mut encoder, 0..2).unwrap();
    let bundle = encoder.finish(&wgpu::RenderBundleDescriptor::default());
    let seen = spread(gpu, &program, |pass| pass.execute_bundles([&bundle]));
    assert_eq!(seen, instanced(&PATTERN, 7..9));
}

#[test]
fn slices_move_merged_instances_but_not_their_vertices() {
    let gpu = Gpu::vulkan();
    for fetch in FETCHES {
        let program = program(gpu, &plain(), &BOTH, &options(fetch).merge_instances(4));
        let [v, i] = uploads(gpu, &program);
        let mesh = program.bind(&[v.slice(..), i.slice(..)]).unwrap();
        let instances = Instances::new(&program).unwrap();
        let seen = draws(gpu, &program, 1, |pass, _| {
            let bases = mesh
                .set_slices(pass, &[v.slice(..), i.slice(20..)])
                .unwrap();
            instances.draw(pass, bases.instances(0..3)).unwrap();
        });
        assert_eq!(seen, [[1006, 2007, 0, 0]]);
        if fetch != Fetch::Native {
            let moved = mesh.set_slices(&mut bundle_encoder(gpu), &[v.slice(8..), i.slice(..)]);
            refused(moved, Buffer, &["buffer 0", "`merge_instances`"]);
        }
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_under_every_fetch() {
    let gpu = &limited(|limits| limits.max_buffer_size = 1 << 20);
    for fetch in FETCHES {
        let unmerged = program(gpu, &plain(), &BOTH, &options(fetch));
        refused(Instances::new(&unmerged), Draw, &["Add the option"]);

        let program = merged(gpu, options(fetch));
        let indexed = |pattern, capacity| Instances::indexed(&program, pattern, capacity);
        refused(indexed(&[], 1), Draw, &["0 indices"]);
        refused(indexed(&[0, 4], 1), Draw, &["the index 4", "0 to 3"]);
        refused(indexed(&PATTERN, 100_000), Draw, &["for at most 87381"]);

        let mut many = indexed(&PATTERN, 50_000).unwrap();
        many.reserve(50_001).unwrap();
        refused(many.reserve(87_382), Draw, &["for at most 87381"]);
        assert_eq!(many.capacity(), 87_381);

        let few = indexed(&PATTERN, 8).unwrap();
        assert_eq!(few.capacity(), 8);
        refused(
            few.draw(&mut bundle_encoder(gpu), 0..9),
            Draw,
            &["only 0..8"],
        );
        refused(
            few.indirect_args(Range { start: 2, end: 1 }),
            Draw,
            &["2..1"],
        );
        let all = Instances::new(&program).unwrap();
        refused(all.indirect_args(0..1 << 30), Draw, &["0..1073741823"]);
        match fetch {
            Fetch::Native => refused(few.indirect_args(2..5), Unsupported, &["FIRST_INSTANCE"]),
            _ => assert_eq!(few.indirect_args(2..5), Ok(vec![9, 1, 6, 0, 0])),
        }
    }
}

#[test]
fn merged_indices_stay_below_2_to_the_24_unless_the_adapter_has_more() {
    let gpu = Gpu::vulkan();
    let full = wgpu::DownlevelFlags::FULL_DRAW_INDEX_UINT32;
    // 256 instances have 2^24 vertices.
    let build = |fetch, flags: Option<_>| {
        let shader = compiled(&plain(), &BOTH, &options(fetch).merge_instances(1 << 16));
        let builder = Program::builder(&gpu.device, &shader.shader());
        let builder = flags.into_iter().fold(builder, ProgramBuilder::downlevel);
        builder.build().unwrap()
    };
    let message = |result: Result<(), Error>| result.unwrap_err().to_string();
    for flags in [None, Some(!full)] {
        let program = build(Fetch::Storage, flags);
        let mut instances = Instances::indexed(&program, &[0, 1, 65_535], 200).unwrap();
        instances.reserve(201).unwrap();
        assert_eq!(instances.capacity(), 256);
        let phrases = ["`FULL_DRAW_INDEX_UINT32`", "at most 256"];
        refused(instances.reserve(257), Draw, &phrases);

        // A remedy is named only if it would help.
        let names_flags = message(instances.reserve(257)).contains("`ProgramBuilder::downlevel`");
        assert_eq!(names_flags, flags.is_none());
        assert!(!message(instances.reserve(1 << 16)).contains(", or "));
        assert!(!message(instances.indirect_args(0..257).map(drop)).contains("reserve"));
    }
    for program in [
        build(Fetch::Storage, Some(wgpu::DownlevelFlags::all())),
        build(Fetch::Native, None),
    ] {
        Instances::indexed(&program, &[0, 1, 65_535], 257).unwrap();
    }
}

/// Reports `v`, `i`, the `v` of element 9, and an input that nothing feeds.
fn neighbourly(gpu: &Gpu, fetch: Fetch) -> Program {
    let wgsl = reporter(
        "fn element(i: u32) -> u32 { return 0u; }",
        "@location(0) v: u32, @location(1) i: u32, @location(2) unfed: u32",
        "v, i, element(9), unfed",
    );
    let options = options(fetch).load_slot("element", 0).defaults("unfed", 77);
    program(gpu, &wgsl, &[VERTICES.with_divisor(3), INSTANCES], &options)
}

#[test]
fn a_vertex_divisor_a_slot_accessor_and_a_default_serve_every_kind_of_draw() {
    everywhere(|gpu, fetch| {
        if fetch == Fetch::Native {
            return;
        }
        let program = neighbourly(gpu, fetch);
        let mesh = bindings(gpu, &program).build().unwrap();
        let indices = gpu.buffer(bytemuck::cast_slice(&[0_u32, 14, 10]), BufferUsages::INDEX);
        let indirect =
            |words: &[u32]| gpu.buffer(bytemuck::cast_slice(words), BufferUsages::INDIRECT);
        let kinds = if gpu.driver == Driver::Gles30 { 2 } else { 5 };
        // Each draw ends with vertex 14.
        let seen = draws(gpu, &program, kinds, |pass, kind| {
            mesh.set(pass);
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            match kind {
                0 => pass.draw(11..15, 0..1),
                1 => pass.draw_indexed(0..2, 0, 0..1),
                2 => pass.draw_indexed(0..3, 4, 0..1),
                3 => pass.draw_indirect(&indirect(&[4, 1, 11, 0]), 0),
                _ => pass.draw_indexed_indirect(&indirect(&[2, 1, 1, 4, 0]), 0),
            }
        });
        assert_eq!(seen, vec![[1008, 2000, 1018, 77]; kinds as usize]);
    });
}

#[test]
fn no_base_moves_a_buffer_that_an_accessor_reads() {
    let gpu = Gpu::vulkan();
    let reading = neighbourly(gpu, Fetch::Storage);
    let [v, i] = uploads(gpu, &reading);
    let mesh = reading.bind(&[v.slice(..), i.slice(..)]).unwrap();
    let slices = [v.slice(8..), i.slice(..)];
    refused(
        mesh.set_slices(&mut bundle_encoder(gpu), &slices),
        Buffer,
        &["an accessor"],
    );

    let layouts = [VERTICES.with_divisor(3), INSTANCES];
    let other = program(gpu, &plain(), &layouts, &options(Fetch::Storage));
    assert_eq!(other.check_bindings(&mesh), Ok(()));
    let mesh = other.bind(&[v.slice(..), i.slice(..)]).unwrap();
    refused(
        reading.check_bindings(&mesh),
        Layout,
        &["through an accessor"],
    );
    let seen = draws(gpu, &other, 1, |pass, _| {
        let bases = mesh.set_slices(pass, &slices).unwrap();
        pass.draw(bases.vertices(0..6), 0..1);
    });
    assert_eq!(seen, [[1004, 2000, 0, 0]]);
}

#[test]
fn a_compute_pass_reads_a_vertex_buffer_through_its_slot() {
    let gpu = Gpu::vulkan();
    let wgsl = "fn element(i: u32) -> u32 { return 0u; } fn put(i: u32, v: u32) {}
        @compute @workgroup_size(1) fn cs() { put(0, element(9)); }";
    let options = options(Fetch::Storage)
        .load_slot("element", 0)
        .store("put", INSTANCES);
    let program = program(gpu, wgsl, &[VERTICES], &options);
    let [source, target] = [buffer(gpu, 1000, 64), buffer(gpu, 0, 1)];
    let bindings = program.bind(&[source.slice(..), target.slice(..)]).unwrap();
    let pipeline = gpu
        .device
        .create_compute_pipeline(&program.compute_descriptor());
    gpu.compute(|pass| {
        pass.set_pipeline(&pipeline);
        bindings.set(pass);
        pass.dispatch_workgroups(1, 1, 1);
    });
    assert_eq!(gpu.read_buffer(&target), 1018_u32.to_le_bytes());
}

vertex_pull::pull_shader!(
    mod points = source = "
        fn element(i: u32) -> u32 { return 0u; }
        @vertex fn vs(@location(0) v: u32) -> @builtin(position) vec4f { return vec4f(f32(v)); }
        @vertex fn vs_near() -> @builtin(position) vec4f { return vec4f(f32(element(1))); }
        @compute @workgroup_size(1) fn cs() { _ = element(2); }",
    buffers = [{ VERTICES }],
    load(element = slot(0)),
    first_index,
    pipelines(
        instanced(entry = "vs"),
        merged(entry = "vs_near", merge_instances = 4),
        measure(compute = "cs"),
    ),
);

#[test]
fn the_pipelines_of_a_module_share_their_bindings() {
    let gpu = Gpu::vulkan();
    let shaders = [
        points::instanced::SHADER,
        points::merged::SHADER,
        points::measure::SHADER,
    ];
    let programs = shaders.map(|shader| Program::new(&gpu.device, &shader).unwrap());
    let vertices = buffer(gpu, 0, 64);
    for maker in &programs {
        let rows = [[Value::FirstVertex(0), Value::FirstInstance(0)]];
        let bindings = maker.bindings().buffers(&[vertices.slice(..)]).rows(rows);
        let bindings = bindings.build().unwrap();
        for program in &programs {
            assert_eq!(program.check_bindings(&bindings), Ok(()));
        }
    }
}
