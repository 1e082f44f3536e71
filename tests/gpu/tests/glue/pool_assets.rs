//! What real assets ask of a pool: parts, 16-bit indices, a budget, and every topology.

use gpu_tests::{Gpu, probe};
use vertex_pull::{Fetch, Format, Layout, MeshData, Shader, StepMode, pull_shader};
use wgpu::IndexFormat::{Uint16, Uint32};
use wgpu::PrimitiveTopology::{LineList, LineStrip, PointList, TriangleList, TriangleStrip};

use crate::glue::{ErrorKind, Indirect, Part, Pool, Program, Vertices};
use crate::pool_rig::{self, Points, WORD, everywhere, words};
use crate::rig::{self, limited, refused};

fn size(pool: &Pool) -> u64 {
    pool.used_bytes() + pool.free_bytes()
}

#[test]
fn parts_share_their_vertices_and_come_and_go_without_their_mesh() {
    everywhere(|gpu, fetch, format| {
        let queue = &gpu.queue;
        let points = Points::new(gpu, fetch, 8192);
        let mut pool = Pool::builder(&points.program)
            .index_format(format)
            .build()
            .unwrap();
        let bindings = &points.program.bind([pool.slice()]).unwrap();
        let draw = |part: Part| points.seen(|it| it.draw_part(bindings, part, ..).unwrap());

        // 42 primitives over 6 arrays of vertices, which all arrive before the other 36.
        let insert = |array: u32| pool.insert_data(queue, &words(1000 * array, 1000, &[0, 1, 2]));
        let meshes = [0, 1, 2, 3, 4, 5].map(insert).map(Result::unwrap);
        let before = pool.used_bytes();
        let add = |at: u32| {
            pool.add_part(queue, meshes[at as usize % 6], &[at, 500, 999])
                .unwrap()
        };
        let parts: Vec<_> = (0..36).map(add).collect();
        assert_eq!(pool.used_bytes() - before, 36 * 12);

        assert_eq!(draw(parts[8]), [2008, 2500, 2999]);
        assert_eq!(parts[8].mesh(), meshes[2]);
        let first_parts: Vec<_> = (0..6).flat_map(|it| rig::words(1000 * it, 3)).collect();
        assert_eq!(
            points.seen(|it| it.draw_pool(bindings).unwrap()),
            first_parts
        );
        if format == Uint32 {
            assert_eq!(pool.all(), 0..18);
        }

        let buffer = ErrorKind::Buffer;
        pool.remove_part(queue, parts[8]).unwrap();
        refused(pool.indices(parts[8]), buffer, &["no longer has this part"]);
        refused(
            pool.remove_part(queue, meshes[2].into()),
            buffer,
            &["`Pool::remove`"],
        );
        refused(
            pool.add_part(queue, meshes[2], &[1000]),
            buffer,
            &["0..1000"],
        );
        assert_eq!(draw(parts[14]), [2014, 2500, 2999]);

        pool.replace(queue, meshes[2], &words(70, 2, &[])).unwrap();
        refused(pool.indices(parts[14]), buffer, &["`Pool::replace`"]);
        assert_eq!(draw(meshes[2].into()), [70, 71]);
    });
}

#[test]
fn sixteen_bit_indices_take_half_the_bytes_and_draw_the_same() {
    everywhere(|gpu, fetch, format| {
        let points = Points::new(gpu, fetch, 5 << 16);
        let mut pool = Pool::builder(&points.program)
            .index_format(format)
            .build()
            .unwrap();
        let mut expected = Vec::new();
        for (first, count) in (0..)
            .step_by(100_000)
            .zip([40_000, 65_535, 30_000, 25_536, 64])
        {
            let indices = [0, count - 1, count / 2].repeat(20_000);
            pool.insert_data(&gpu.queue, &words(first, count, &indices))
                .unwrap();
            expected.extend([first, first + count / 2, first + count - 1]);
        }
        let bindings = &points.program.bind([pool.slice()]).unwrap();
        assert_eq!(points.seen(|it| it.draw_pool(bindings).unwrap()), expected);
        let index_bytes = 300_000 * if format == Uint16 { 2 } else { 4 };
        let table = pool.used_bytes() - index_bytes - 4 * 161_136;
        assert!(table <= 3 * 1024 * 16, "{table}");

        let larger = pool.insert_data(&gpu.queue, &words(0, 65_536, &[0]));
        match format {
            Uint16 => refused(larger, ErrorKind::Buffer, &["65536 vertices", "Uint32"]),
            Uint32 => assert!(larger.is_ok()),
        }
    });
}

#[test]
fn a_closed_mesh_of_12_byte_vertices_takes_at_most_12_and_a_half_bytes_a_triangle() {
    const LAYOUT: Layout = Layout::single(Format::Uint32).with_stride(12);
    let gpu = Gpu::vulkan();
    let wgsl = rig::reporter("", "@location(0) a: u32", "a");
    let program = rig::program(
        gpu,
        &wgsl,
        &[Layout::pool(&[LAYOUT])],
        &rig::options(Fetch::Storage),
    );
    let mut pool = Pool::builder(&program)
        .index_format(Uint16)
        .build()
        .unwrap();
    // A sphere of V vertices has 2V − 4 triangles.
    let sphere =
        MeshData::from_encoded(&LAYOUT, &vec![0; 12 * 642], &[], &vec![0; 3 * 1280]).unwrap();
    for _ in 0..250 {
        pool.insert_data(&gpu.queue, &sphere).unwrap();
    }
    pool.compact(&gpu.queue).unwrap();
    assert!(2 * size(&pool) <= 25 * 250 * 1280, "{pool:?}");
}

#[test]
fn a_full_pool_says_whether_compacting_would_help() {
    let gpu = &limited(|limits| limits.max_storage_buffer_binding_size = 1 << 20);
    let queue = &gpu.queue;
    let points = Points::new(gpu, Fetch::Storage, 1 << 19);
    let at_the_limit = Pool::builder(&points.program);
    let at_the_budget = at_the_limit.clone().budget(900_000);
    for (builder, limit) in [
        (at_the_limit, "at most 1048576"),
        (at_the_budget, "budget is 900000"),
    ] {
        let mut pool = builder.build().unwrap();
        let insert = |at| pool.insert_data(queue, &words(at, 1024, &[0])).ok();
        let meshes: Vec<_> = (0..).map_while(insert).collect();
        let large = words(5000, 8192, &[8191]);
        refused(
            pool.insert_data(queue, &large),
            ErrorKind::Full,
            &[limit, "would not help"],
        );
        // A mesh can take the room of its old self, or of a removed mesh.
        pool.replace(queue, meshes[1], &words(1, 1000, &[0]))
            .unwrap();
        pool.remove(queue, meshes[3]).unwrap();
        pool.insert_data(queue, &words(3, 1024, &[0])).unwrap();

        for &mesh in meshes.iter().step_by(2) {
            pool.remove(queue, mesh).unwrap();
        }
        let before = (pool.used_bytes(), pool.free_bytes());
        assert!(before.1 > 400_000);
        refused(
            pool.insert_data(queue, &large),
            ErrorKind::Full,
            &[limit, "would make room"],
        );
        refused(
            pool.replace(queue, meshes[1], &large),
            ErrorKind::Full,
            &["would make room"],
        );
        assert_eq!((pool.used_bytes(), pool.free_bytes()), before);

        pool.compact(queue).unwrap();
        pool.insert_data(queue, &large).unwrap();
        let bindings = &points.program.bind([pool.slice()]).unwrap();
        let odd = (1..).step_by(2).take(meshes.len() / 2);
        let expected: Vec<_> = odd.chain([5000 + 8191]).collect();
        assert_eq!(points.seen(|it| it.draw_pool(bindings).unwrap()), expected);
    }
}

#[test]
fn compacting_gives_memory_back_and_keeps_handles() {
    everywhere(|gpu, fetch, format| {
        let queue = &gpu.queue;
        let points = Points::new(gpu, fetch, 1 << 16);
        let mut pool = Pool::builder(&points.program)
            .index_format(format)
            .build()
            .unwrap();
        let bindings = &points.program.bind([pool.slice()]).unwrap();
        let insert = |at| pool.insert_data(queue, &words(at, 60, &[59; 180])).unwrap();
        let mut meshes: Vec<_> = (0..1000).map(insert).collect();
        let last = meshes.pop().unwrap();
        let part = pool.add_part(queue, last, &[1]).unwrap();
        for mesh in meshes {
            pool.remove(queue, mesh).unwrap();
        }
        let generation = bindings.generation();
        pool.compact(queue).unwrap();
        assert_ne!(bindings.generation(), generation);

        // The mesh keeps its vertex indices, so the table keeps a row for each mesh that was before.
        let index_bytes = 180 * if format == Uint16 { 2 } else { 4 };
        assert_eq!(size(&pool), 240 + index_bytes + 12 + 16 * 1000);
        assert_eq!((last.id(), pool.indices(last).unwrap()), (999, 0..180));
        if format == Uint32 {
            assert_eq!(pool.all(), 0..180);
        }
        assert_eq!(points.seen(|it| it.draw_pool(bindings).unwrap()), [1058]);
        assert_eq!(
            points.seen(|it| it.draw_part(bindings, part, ..).unwrap()),
            [1000]
        );

        pool.remove(queue, last).unwrap();
        pool.compact(queue).unwrap();
        assert_eq!(size(&pool), 0);
        assert_eq!(points.seen(|it| it.draw_pool(bindings).unwrap()), []);
    });
}

#[test]
fn a_removed_mesh_is_refused_after_another_has_taken_its_id() {
    let gpu = &limited(|_| {});
    let points = Points::new(gpu, Fetch::Storage, 64);
    let mut pool = Pool::new(&points.program, 0).unwrap();
    let bindings = &points.program.bind([pool.slice()]).unwrap();
    let removed = pool.insert_data(&gpu.queue, &words(10, 1, &[])).unwrap();
    pool.remove(&gpu.queue, removed).unwrap();
    let successor = pool.insert_data(&gpu.queue, &words(20, 1, &[])).unwrap();
    assert_eq!(successor.id(), removed.id());
    let seen = points.seen(|it| {
        refused(
            it.draw_part(bindings, removed, ..),
            ErrorKind::Buffer,
            &["mesh 0 was removed"],
        );
    });
    assert_eq!(seen, []);
    refused(pool.bounds(removed), ErrorKind::Buffer, &["was removed"]);
}

#[test]
fn ids_and_room_are_held_until_a_recorded_draw_is_done_or_dropped() {
    let gpu = &limited(|_| {});
    let queue = &gpu.queue;
    let points = Points::new(gpu, Fetch::Storage, 1024);
    let mut pool = Pool::new(&points.program, 0).unwrap();
    pool.reserve(queue, 16, 1024, 256).unwrap();
    let bindings = &points.program.bind([pool.slice()]).unwrap();
    let cycle = |pool: &mut Pool, old, first| {
        pool.remove(queue, old).unwrap();
        let new = pool.insert_data(queue, &words(first, 3, &[])).unwrap();
        _ = pool.slice();
        new
    };
    let mut mesh = pool.insert_data(queue, &words(10, 3, &[])).unwrap();

    let seen = points.seen(|it| {
        it.draw_pool(bindings).unwrap();
        mesh = cycle(&mut pool, mesh, 20);
    });
    assert_eq!((seen, mesh.id()), (vec![10, 11, 12], 1));

    // A pass without a recorder holds them too.
    let raw = rig::pipeline(gpu, &points.program);
    let seen = points.seen(|it| {
        let pass = it.pass();
        pass.set_pipeline(&raw);
        bindings.set(pass).unwrap();
        pool.set_indices(pass);
        pass.draw_indexed(pool.indices(mesh).unwrap(), 0, 0..1);
        mesh = cycle(&mut pool, mesh, 30);
    });
    assert_eq!((seen, mesh.id()), (vec![20, 21, 22], 0));

    let mut encoder = gpu
        .device
        .create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
    let attachment = wgpu::RenderPassColorAttachment {
        view: &rig::view(gpu, 1, 1),
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations::default(),
    };
    bindings
        .set(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        }))
        .unwrap();
    mesh = cycle(&mut pool, mesh, 40);
    mesh = cycle(&mut pool, mesh, 50);
    assert_eq!(mesh.id(), 2);
    drop(encoder);
    assert_eq!(cycle(&mut pool, mesh, 60).id(), 0);
}

#[test]
fn every_topology_draws_each_mesh_once_as_native_fetch_does() {
    /// Each word is a vertex's place in pixels. A pixel's colour counts how often it is drawn.
    const WGSL: &str = "
        @vertex fn vs(@location(0) word: u32) -> @builtin(position) vec4f {
            return vec4((vec2f(vec2(word % 64, word / 64)) + 0.5) / 32 - 1, 0, 1);
        }
        @fragment fn fs() -> @location(0) vec4f { return vec4(8.0 / 255); }";
    const TARGET: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
    let add = wgpu::BlendComponent {
        dst_factor: wgpu::BlendFactor::One,
        ..wgpu::BlendComponent::REPLACE
    };
    let target = wgpu::ColorTargetState {
        blend: Some(wgpu::BlendState {
            color: add,
            alpha: add,
        }),
        ..TARGET.into()
    };
    everywhere(|gpu, fetch, format| {
        let queue = &gpu.queue;
        let pooled = rig::program(gpu, WGSL, &[Layout::pool(&[WORD])], &rig::options(fetch));
        let native = rig::program(gpu, WGSL, &[WORD], &rig::options(Fetch::Native));
        let mut pool = Pool::builder(&pooled).index_format(format).build().unwrap();
        let bindings = pooled.bind([pool.slice()]).unwrap();
        // Every third mesh has no indices, and not every mesh is whole primitives.
        let rng = &mut fastrand::Rng::with_seed(5);
        let mut meshes = Vec::new();
        for (at, count) in [6, 6, 3, 12, 4, 6, 9, 7, 6, 2, 1, 6]
            .into_iter()
            .enumerate()
        {
            let corners: Vec<_> = (0..count).map(|_| rng.u32(..64 * 64)).collect();
            let indices = rig::words(0, if at % 3 == 0 { 0 } else { count });
            let data = MeshData::from_encoded(&WORD, bytemuck::cast_slice(&corners), &[], &indices);
            let mesh = pool.insert_data(queue, &data.unwrap()).unwrap();
            let vertices = Vertices::for_slot(&native, queue, 0, &corners).unwrap();
            meshes.push((mesh, native.bind([vertices.slice(..)]).unwrap()));
        }
        for at in [5, 0] {
            pool.remove(queue, meshes.remove(at).0).unwrap();
        }
        for topology in [PointList, LineList, TriangleList, LineStrip, TriangleStrip] {
            let [pooled, native] = [&pooled, &native].map(|program| {
                let builder = program
                    .pipeline(queue)
                    .targets([target.clone()])
                    .topology(topology);
                let restart = topology.is_strip().then_some(format);
                builder
                    .descriptor(|it| it.primitive.strip_index_format = restart)
                    .build()
                    .unwrap()
            });
            let render = |draw: &dyn Fn(&mut wgpu::RenderPass<'_>)| {
                gpu.render(TARGET, [64; 2], wgpu::Color::TRANSPARENT, draw)
            };
            let expected = render(&|pass| {
                for (_, bindings) in &meshes {
                    native.begin(pass, ()).draw(bindings, .., ..).unwrap();
                }
            });
            assert!(expected.iter().any(|&it| it > 0));
            let drawn = render(&|pass| pooled.begin(pass, ()).draw_pool(&bindings).unwrap());
            assert!(drawn == expected, "{topology:?}");
            if (topology, format) == (TriangleList, Uint32) {
                let drawn = render(&|pass| {
                    let mut recorder = pooled.begin(pass, ());
                    recorder.draw(&bindings, 0..1, ..).unwrap();
                    pool.set_indices(recorder.pass());
                    recorder.pass().draw_indexed(pool.all(), 0, 0..1);
                });
                assert!(drawn == expected);
            }
        }
    });
}

#[test]
fn a_part_is_drawn_for_a_range_of_instances() {
    everywhere(|gpu, fetch, format| {
        let queue = &gpu.queue;
        let wgsl = rig::reporter(
            "",
            "@location(0) v: u32, @location(1) i: u32",
            "v, i, 0u, 0u",
        );
        let copies = WORD.at_location(1).with_step(StepMode::Instance);
        let program = rig::program(
            gpu,
            &wgsl,
            &[Layout::pool(&[WORD]), copies],
            &rig::options(fetch),
        );
        let pipeline = rig::points(gpu, &program);
        let mut pool = Pool::builder(&program)
            .index_format(format)
            .build()
            .unwrap();
        pool.insert_data(queue, &words(0, 65_000, &[0])).unwrap();
        let mesh = pool.insert_data(queue, &words(100, 1000, &[7])).unwrap();
        let copies = Vertices::for_slot(&program, queue, 1, &rig::words(50, 4)).unwrap();
        let bindings = program.bind([pool.slice(), copies.slice(..)]).unwrap();
        let seen = probe::capture(gpu, [1, 1], |pass| {
            let mut recorder = pipeline.begin(pass, ());
            recorder.draw_part(&bindings, mesh, 1..3).unwrap();
            refused(
                recorder.draw_part(&bindings, mesh, 1..5),
                ErrorKind::Draw,
                &["4 elements"],
            );
            refused(
                recorder.draw_pool(&bindings),
                ErrorKind::Draw,
                &["buffer 1", "`per_mesh(T)`"],
            );
            let unplaced = recorder.draw_placements(&bindings, ..);
            refused(unplaced, ErrorKind::Draw, &["no `placed` buffer"]);
        });
        assert_eq!(seen, [[107, 52, 0, 0]]);
    });
}

#[test]
fn parts_are_drawn_indirectly_on_a_default_device() {
    let gpu = &limited(|_| {});
    let queue = &gpu.queue;
    let points = Points::new(gpu, Fetch::Storage, 2 << 16);
    for format in [Uint32, Uint16] {
        let mut pool = Pool::builder(&points.program)
            .index_format(format)
            .build()
            .unwrap();
        let insert = |first| {
            pool.insert_data(queue, &words(first, 30_000, &[5]))
                .unwrap()
        };
        let [first, _culled, third] = [100, 200, 300].map(insert);
        let parts = [first.into(), pool.add_part(queue, third, &[1, 2]).unwrap()];
        let arguments =
            parts.map(|part| pool.indirect_args(part, 0..1).unwrap().as_bytes().to_vec());
        let arguments = gpu.buffer(&arguments.concat(), wgpu::BufferUsages::INDIRECT);
        let bindings = &points.program.bind([pool.slice()]).unwrap();
        let both = Indirect::new(&arguments, 0).count(2);
        assert_eq!(
            points.seen(|it| it.draw_pool_indirect(bindings, both).unwrap()),
            [105, 301, 302]
        );

        let instanced = pool.indirect_args(first, 3..5);
        refused(
            instanced,
            ErrorKind::Unsupported,
            &["INDIRECT_FIRST_INSTANCE"],
        );
    }
}

#[test]
fn a_program_may_list_only_some_of_the_layouts_in_any_order() {
    const LAYOUTS: [Layout; 3] = [
        Layout::single(Format::Uint8),
        Layout::single(Format::Uint16),
        WORD,
    ];
    everywhere(|gpu, fetch, format| {
        let queue = &gpu.queue;
        let wgsl = pool_rig::plotter(1, "", "@location(0) word: u32", "word");
        let program = |layouts: &[Layout]| {
            rig::program(
                gpu,
                &wgsl,
                &[Layout::pool(layouts)],
                &pool_rig::options(fetch),
            )
        };
        let all = program(&LAYOUTS);
        let some = program(&[LAYOUTS[2], LAYOUTS[0]]);
        let mut pool = Pool::builder(&all).index_format(format).build().unwrap();
        let [bytes, shorts, _] = LAYOUTS.map(|layout| {
            let data = MeshData::from_encoded(&layout, &[1, 2, 3, 4], &[], &[0]);
            pool.insert_data(queue, &data.unwrap()).unwrap()
        });
        let pipeline = rig::points(gpu, &some);
        let [own, shared] = [&some, &all].map(|it| it.bind([pool.slice()]).unwrap());
        let seen = pool_rig::plot(gpu, (&pipeline, 1), |it| {
            let phrases = ["layout 1", "does not list"];
            refused(it.draw_part(&own, shorts, ..), ErrorKind::Draw, &phrases);
            refused(it.draw_pool(&shared), ErrorKind::Draw, &phrases);
            it.draw_part(&shared, bytes, ..).unwrap();
        });
        assert_eq!(seen, [(0, [1; 4])]);

        pool.remove(queue, shorts).unwrap();
        let seen = pool_rig::plot(gpu, (&pipeline, 1), |it| it.draw_pool(&own).unwrap());
        assert_eq!(seen, [(0, [1; 4]), (128, [0x0403_0201; 4])]);
    });
}

#[test]
#[should_panic = "`Recorder::draw_pool`"]
fn no_single_range_covers_a_pool_of_sixteen_bit_indices() {
    let points = Points::new(Gpu::vulkan(), Fetch::Storage, 1);
    let pool = Pool::builder(&points.program).index_format(Uint16).build();
    _ = pool.unwrap().all();
}

#[test]
fn a_device_without_a_base_vertex_draws_every_window_or_none() {
    let gpu = &limited(|_| {});
    let wgsl = pool_rig::plotter(64, "", "@location(0) word: u32", "word");
    for has_option in [false, true] {
        let options = pool_rig::options(Fetch::Storage).first_index(has_option);
        let shader = rig::compiled(&wgsl, &[Layout::pool(&[WORD])], &options);
        let builder = Program::builder(&gpu.device, &shader.shader());
        let program = builder
            .downlevel(!wgpu::DownlevelFlags::BASE_VERTEX)
            .build()
            .unwrap();
        let mut pool = Pool::builder(&program)
            .index_format(Uint16)
            .build()
            .unwrap();
        for first in [10, 20] {
            pool.insert_data(&gpu.queue, &words(first, 40_000, &[0]))
                .unwrap();
        }
        let bindings = program.bind([pool.slice()]).unwrap();
        let seen = pool_rig::plot(gpu, (&rig::points(gpu, &program), 64), |it| {
            match it.draw_pool(&bindings) {
                drawn if has_option => drawn.unwrap(),
                drawn => refused(drawn, ErrorKind::Draw, &["`first_index`"]),
            }
        });
        let both = [(0, [10; 4]), (1 << 16, [20; 4])];
        assert_eq!(seen, if has_option { &both[..] } else { &[] });
    }
}

#[test]
fn a_shader_finds_the_mesh_of_a_vertex_and_its_index_there() {
    const SHADER: Shader = pull_shader!(
        source = "
            struct Seen { @builtin(position) at: vec4f, @location(0) @interpolate(flat) bits: vec4u }
            fn id(i: u32) -> u32 { return 0; }
            fn local(i: u32) -> u32 { return 0; }
            @vertex fn vs(@builtin(vertex_index) i: u32) -> Seen {
                return Seen(vec4(0, 0, 0, 1), vec4(i, id(i), local(i), 0));
            }
            @fragment fn fs(seen: Seen) -> @location(0) vec4u { return seen.bits; }",
        buffers = [pool({ WORD })],
        load(id = mesh_id(0), local = local_index(0)),
    );
    let gpu = Gpu::vulkan();
    let program = Program::new(&gpu.device, &SHADER).unwrap();
    let mut pool = Pool::new(&program, 0).unwrap();
    for count in [1, 100, 200] {
        pool.insert_data(&gpu.queue, &words(0, count, &[])).unwrap();
    }
    let bindings = program.bind([pool.slice()]).unwrap();
    let seen = rig::recorded(gpu, &program, 1, |it, _| it.draw_pool(&bindings));
    assert_eq!(seen, [[3 * 64 + 199, 2, 199, 0]]);
}
