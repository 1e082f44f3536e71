//! Merged instances, vertex divisors, `slot(n)` and `defaults`, in every kind of draw.

use std::ops::Range;

use gpu_tests::{Driver, Gpu, probe};
use vertex_pull::{Fetch, Options};
use wgpu::BufferUsages;

use crate::glue::{Error, Indices, Indirect, Pipeline, Program, ProgramBuilder};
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
    pipeline: &Pipeline,
    draw: impl FnOnce(&mut OnPass<'_, '_, '_>) -> Result<(), Error>,
) -> Vec<[u32; 4]> {
    probe::capture(gpu, [64, 1], |pass| {
        draw(&mut pipeline.begin(pass, ())).unwrap();
    })
}

#[test]
fn one_call_draws_the_instances_under_every_fetch() {
    everywhere(|gpu, fetch| {
        let program = merged(gpu, options(fetch));
        let pipeline = points(gpu, &program);
        let mesh = bindings(gpu, &program).build().unwrap();
        let indices = Indices::new(&program, &gpu.queue, &PATTERN).unwrap();
        for range in [0..3, 5..12, 4..4] {
            let instances = || range.clone();
            let all = instanced(&[0, 1, 2, 3], instances());
            let seen = spread(gpu, &pipeline, |it| it.draw(&mesh, 0..4, instances()));
            assert_eq!(seen, all);
            let seen = spread(gpu, &pipeline, |it| it.draw(&mesh, 1..3, instances()));
            assert_eq!(seen, instanced(&[1, 2], instances()));
            let some = instanced(&PATTERN, instances());
            let seen = spread(gpu, &pipeline, |it| {
                it.draw_indexed(&mesh, &indices, .., 0, instances())
            });
            assert_eq!(seen, some);
            let seen = spread(gpu, &pipeline, |it| {
                it.draw_indexed(&mesh, &indices, 1.., 2, instances())
            });
            assert_eq!(seen, instanced(&[2, 3], instances()));

            if gpu.driver != Driver::Gles30 {
                let plain = pipeline.indirect_args(0..4, instances()).unwrap();
                let indexed = pipeline
                    .indexed_indirect_args(&indices, instances())
                    .unwrap();
                let bytes = [&[9; 4], plain.as_bytes(), indexed.as_bytes()].concat();
                let arguments = gpu.buffer(&bytes, BufferUsages::INDIRECT);
                let at = |offset| Indirect::new(&arguments, offset);
                let seen = spread(gpu, &pipeline, |it| it.draw_indirect(&mesh, at(4)));
                assert_eq!(seen, all);
                let seen = spread(gpu, &pipeline, |it| {
                    it.draw_indexed_indirect(&mesh, &indices, at(20))
                });
                assert_eq!(seen, some);
            }
        }
    });
}

#[test]
fn indices_reach_the_last_instance_on_both_sides_of_16_bits() {
    everywhere(|gpu, fetch| {
        let program = merged(gpu, options(fetch));
        let pipeline = points(gpu, &program);
        let [v, _] = uploads(gpu, &program);
        let i = Vertices::for_slot(&program, &gpu.queue, 1, &words(2000, 20_000)).unwrap();
        let mesh = program.bind([v.slice(..), i.slice(..)]).unwrap();
        for counts in [&[16_383][..], &[16_384], &[16_385], &[3, 2, 4, 20_000]] {
            let indices = Indices::new(&program, &gpu.queue, &PATTERN).unwrap();
            for &count in counts {
                let seen = spread(gpu, &pipeline, |it| {
                    it.draw_indexed(&mesh, &indices, .., 0, count - 2..count)
                });
                assert_eq!(seen, instanced(&PATTERN, count - 2..count));
            }
        }
    });
}

#[test]
fn a_bundle_draws_merged_instances_from_a_first_instance_in_the_parameters() {
    let gpu = Gpu::vulkan();
    let program = merged(gpu, options(Fetch::Storage).first_index(true));
    let mesh = bindings(gpu, &program).build().unwrap();
    let indices = Indices::new(&program, &gpu.queue, &PATTERN).unwrap();
    let pipeline = points(gpu, &program);
    let arguments = pipeline.indexed_indirect_args(&indices, 0..2).unwrap();
    let arguments = gpu.buffer(arguments.as_bytes(), BufferUsages::INDIRECT);
    let indirect = Indirect::new(&arguments, 0).bases(0, 7);
    let mut encoder = bundle_encoder(gpu);
    let mut recorder = pipeline.begin(&mut encoder, ());
    recorder
        .draw_indexed_indirect(&mesh, &indices, indirect)
        .unwrap();
    recorder
        .draw_indexed(&mesh, &indices, .., 0, 9..11)
        .unwrap();
    drop(recorder);
    let bundle = encoder.finish(&wgpu::RenderBundleDescriptor::default());
    let seen = probe::capture(gpu, [64, 1], |pass| pass.execute_bundles([&bundle]));
    assert_eq!(seen, instanced(&PATTERN, 7..11));
}

#[test]
fn slices_move_merged_instances_and_with_first_index_their_vertices() {
    let gpu = Gpu::vulkan();
    for fetch in FETCHES {
        let program = program(gpu, &plain(), &BOTH, &options(fetch).merge_instances(4));
        let [v, i] = uploads(gpu, &program);
        let mesh = program.bind([v.slice(..), i.slice(..)]).unwrap();
        let from = |slices| drawn(gpu, &program, |it| it.draw(mesh.sliced(slices), 0..4, 0..3));
        assert_eq!(from([v.slice(..), i.slice(20..)]), Ok([1006, 2007, 0, 0]));
        let moved = from([v.slice(8..), i.slice(..)]);
        match fetch {
            Fetch::Storage => refused(moved, Draw, &["`merge_instances = 4`", "`first_index`"]),
            _ => assert_eq!(moved, Ok([1008, 2002, 0, 0])),
        }
    }
}

#[test]
fn what_cannot_be_merged_is_refused() {
    let gpu = &limited(|limits| limits.max_buffer_size = 1 << 20);
    for fetch in FETCHES {
        let program = merged(gpu, options(fetch));
        let pipeline = points(gpu, &program);
        let indexed = |pattern: &[u32]| Indices::new(&program, &gpu.queue, pattern).unwrap();
        let args = |indices: &Indices, instances| {
            let args = pipeline.indexed_indirect_args(indices, instances)?;
            Ok(bytemuck::pod_read_unaligned::<[u32; 5]>(args.as_bytes()))
        };
        let few = indexed(&PATTERN);
        refused(args(&few, Range { start: 2, end: 1 }), Draw, &["2..1"]);
        if fetch == Fetch::Native {
            refused(args(&few, 2..5), Unsupported, &["FIRST_INSTANCE"]);
            continue;
        }
        assert_eq!(args(&few, 2..5), Ok([9, 1, 6, 0, 0]));
        refused(args(&indexed(&[]), 0..1), Draw, &["0 indices"]);
        for count in [50_000, 50_001, 87_381] {
            args(&few, 0..count).unwrap();
        }
        refused(args(&few, 0..87_382), Draw, &["at most 87381"]);
        refused(
            pipeline.indirect_args(0..4, 0..1 << 30),
            Draw,
            &["end at 1073741823"],
        );
        refused(
            pipeline.indirect_args(0..3, 0..1),
            Draw,
            &["all 4 vertices"],
        );

        let mesh = bindings(gpu, &program).build().unwrap();
        let draw = |indices: &Indices| {
            drawn_by(gpu, &pipeline, |it| {
                it.draw_indexed(&mesh, indices, .., 0, 0..1)
            })
        };
        refused(
            draw(&indexed(&[0, 4])),
            Draw,
            &["vertices 0 to 4", "0 to 3"],
        );
        let own = gpu.buffer(&[0; 4], BufferUsages::INDEX);
        let own = Indices::from_slice(&program, own.slice(..), wgpu::IndexFormat::Uint32);
        refused(
            draw(&own.unwrap()),
            Draw,
            &["your own buffer", "`Indices::new`"],
        );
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
    let reserve = |program: &Program, counts: &[u32]| {
        let pipeline = points(gpu, program);
        let indices = Indices::new(program, &gpu.queue, &[0_u32, 1, 65_535])?;
        let args = |&count| pipeline.indexed_indirect_args(&indices, 0..count).map(drop);
        counts.iter().try_for_each(args)
    };
    for flags in [None, Some(!full)] {
        let program = build(Fetch::Storage, flags);
        reserve(&program, &[200, 201, 256]).unwrap();
        let phrases = ["`FULL_DRAW_INDEX_UINT32`", "at most 256"];
        refused(reserve(&program, &[200, 201, 257]), Draw, &phrases);

        // A remedy is named only if it would help.
        let message = |count| reserve(&program, &[count]).unwrap_err().to_string();
        assert_eq!(
            message(257).contains("`ProgramBuilder::downlevel`"),
            flags.is_none()
        );
        assert!(!message(1 << 16).contains(", or "));
    }
    for program in [
        build(Fetch::Storage, Some(wgpu::DownlevelFlags::all())),
        build(Fetch::Native, None),
    ] {
        reserve(&program, &[257]).unwrap();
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
            mesh.set(pass).unwrap();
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
    let layouts = [VERTICES.with_divisor(3), INSTANCES];
    let other = program(gpu, &plain(), &layouts, &options(Fetch::Storage));
    let [v, i] = uploads(gpu, &reading);
    for maker in [&reading, &other] {
        let mesh = maker.bind([v.slice(..), i.slice(..)]).unwrap();
        let moved = mesh.sliced([v.slice(8..), i.slice(..)]);
        let with = |program| drawn(gpu, program, |it| it.draw(moved, 0..6, 0..1));
        refused(with(&reading), Buffer, &["an accessor"]);
        assert_eq!(with(&other), Ok([1004, 2000, 0, 0]));
    }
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
    let bindings = program.bind([source.slice(..), target.slice(..)]).unwrap();
    let pipeline = gpu
        .device
        .create_compute_pipeline(&program.compute_descriptor());
    gpu.compute(|pass| {
        pass.set_pipeline(&pipeline);
        bindings.set(pass).unwrap();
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
    let depth = wgpu::TextureFormat::Depth32Float;
    let [instanced, merged, measure] = programs.each_ref().map(|program| {
        let builder = program.pipeline(&gpu.queue).depth(depth);
        builder
            .topology(wgpu::PrimitiveTopology::PointList)
            .build()
            .unwrap()
    });
    for maker in &programs {
        let bindings = maker.bind([vertices.slice(..)]).unwrap();
        let mut encoder =
            gpu.device
                .create_render_bundle_encoder(&wgpu::RenderBundleEncoderDescriptor {
                    depth_stencil: Some(wgpu::RenderBundleDepthStencil {
                        format: depth,
                        depth_read_only: false,
                        stencil_read_only: true,
                    }),
                    sample_count: 1,
                    ..Default::default()
                });
        for pipeline in [&instanced, &merged] {
            assert_eq!(
                pipeline.begin(&mut encoder, ()).draw(&bindings, 0..4, 0..2),
                Ok(())
            );
        }
        encoder.finish(&wgpu::RenderBundleDescriptor::default());
        gpu.compute(|pass| assert_eq!(measure.begin(pass, ()).dispatch(&bindings, 1), Ok(())));
    }

    // Without a recorder, wgpu would check a merged draw against the other's limits.
    let unmerged = programs[0].bind([vertices.slice(..)]).unwrap();
    let error = programs[1].check_bindings(&unmerged).unwrap_err();
    assert_eq!(error.kind(), Layout);
    assert!(error.to_string().contains("`merge_instances`"), "{error}");
}
