//! `Placements` in both forms, against native instanced draws.

use std::collections::BTreeSet;

use gpu_tests::{Driver, Gpu};
use vertex_pull::{Fetch, Format, Layout, Options, StepMode, VertexLayout, compile};
use wgpu::{IndexFormat::Uint32, PrimitiveTopology};

use crate::forest::{
    Call, FORMAT, Forest, Hero, Tree, WIDTHS, assert_same, covered, in_every_form, shaders,
};
use crate::glue::{ErrorKind, Part, Placements, Pool, Program, Slice, Vertices};
use crate::rig::{self, refused};

fn twenty_thousand_are_one_draw(gpu: &Gpu, fetch: Fetch) {
    let mut expected = None;
    for width in WIDTHS {
        let mut forest = Forest::new(gpu, &shaders::merged::SHADER, fetch, width);
        forest.side = 512;
        let list = forest.scatter(20_000);
        assert_eq!(
            list.iter().map(|it| it.0).collect::<BTreeSet<_>>().len(),
            50
        );
        forest.place(&list).unwrap();
        assert!(matches!(forest.calls().unwrap()[..], [Call::Draw(_)]));
        // Both forests have the same seed.
        let expected = expected.get_or_insert_with(|| forest.expected(&list, |_| true));
        assert!(covered(expected) > 100_000, "{}", covered(expected));
        assert_same(&forest.drawn(), expected);
    }
}

#[test]
fn twenty_thousand_shuffled_placements_are_one_draw_on_a_default_device() {
    Driver::Vulkan.run(|_| twenty_thousand_are_one_draw(&rig::limited(|_| {}), Fetch::Storage));
}

#[test]
fn twenty_thousand_shuffled_placements_are_one_draw_on_gles_3_0() {
    Driver::Gles30.run(|gpu| twenty_thousand_are_one_draw(gpu, Fetch::Texture));
}

#[test]
fn lists_of_any_length_are_drawn_in_order() {
    in_every_form(|forest| {
        assert_eq!(forest.calls().unwrap(), []);
        forest.add_part(&[8, 7, 6, 0, 4, 2]);
        forest.add_part(&[]);
        for count in [1, 300, 40, 0] {
            let list = forest.scatter(count);
            forest.place(&list).unwrap();
            assert_eq!(forest.trees.len() as usize, count);
            forest.assert_draws(&list);
        }
    });
}

#[test]
fn each_run_of_equal_parts_is_one_draw_or_some_clusters() {
    in_every_form(|forest| {
        let [a, b] = [&[0; 15][..], &[0; 12]].map(|indices| forest.add_part(indices));
        let tree = forest.scatter(1)[0].1;
        let list = [a, a, b, a, b, b].map(|part| (part, tree));
        // Five triangles are two clusters of four, and four are one.
        let merged = [Call::Draw(0..12 * (3 * 2 + 3))];

        forest.place(&list).unwrap();
        let runs = [0..2, 2..3, 3..4, 4..6].map(Call::Indexed);
        let expected = if forest.is_merged { &merged[..] } else { &runs };
        assert_eq!(forest.calls().unwrap(), expected);

        let Forest {
            trees, pool, gpu, ..
        } = forest;
        trees.replace_unordered(&gpu.queue, pool, list).unwrap();
        let runs = [0..3, 3..6].map(Call::Indexed);
        let expected = if forest.is_merged { &merged[..] } else { &runs };
        assert_eq!(forest.calls().unwrap(), expected);
    });
}

#[test]
fn a_range_of_a_list_is_drawn_alone() {
    in_every_form(|forest| {
        // Runs of three, which some of the ranges cut.
        let mut list = forest.scatter(90);
        for at in 0..list.len() {
            list[at].0 = list[at / 3 * 3].0;
        }
        forest.place(&list).unwrap();
        for range in [0..90, 0..1, 4..5, 7..62, 30..30, 31..31, 60..90, 90..90] {
            let drawn = forest.render(|pass| {
                let mut recorder = forest.pipeline.begin(pass, ());
                let past = recorder.draw_placements(&forest.bindings, ..91);
                refused(past, ErrorKind::Draw, &["0..90"]);
                let drawn = recorder.draw_placements(&forest.bindings, range.clone());
                drawn.unwrap();
            });
            let is_shown = |at: usize| range.contains(&at.try_into().unwrap());
            assert_same(&drawn, &forest.expected(&list, is_shown));
        }
    });
}

#[test]
fn an_unordered_list_keeps_each_element_with_its_part() {
    Driver::Vulkan.run(|gpu| {
        for shader in [&shaders::runs::SHADER, &shaders::merged::SHADER] {
            let mut forest = Forest::new(gpu, shader, Fetch::Storage, Uint32);
            let mut given = forest.scatter(200);
            given.sort_by_key(|it| it.1.transform.map(f32::to_bits));
            given.dedup_by_key(|it| it.1);
            let list = given.iter().copied();
            forest
                .trees
                .replace_unordered(&gpu.queue, &forest.pool, list)
                .unwrap();

            let stored = gpu.read_buffer(forest.trees.storage().unwrap().binding().buffer);
            let stored = stored
                .chunks(16)
                .take(given.len())
                .map(bytemuck::pod_read_unaligned::<Tree>);
            // Each is found once.
            let mut take = |tree| given.remove(given.iter().position(|it| it.1 == tree).unwrap());
            forest.assert_draws(&stored.map(&mut take).collect::<Vec<_>>());
        }
    });
}

#[test]
fn a_list_follows_its_pool() {
    in_every_form(|forest| {
        let queue = &forest.gpu.queue;
        for mesh in forest.meshes[..20].iter().step_by(2) {
            forest.corners.remove(&Part::from(*mesh));
        }
        forest.add_part(&[1, 2, 3, 4, 5, 6]);
        let list = forest.scatter(200);
        forest.place(&list).unwrap();
        forest.assert_draws(&list);

        // Larger, smaller, and so large that the pool grows.
        for (number, indices) in [(1, 60), (49, 3), (31, 3000)] {
            forest.rebuild(number, indices);
        }
        forest.assert_draws(&list);

        for &mesh in forest.meshes[..20].iter().step_by(2) {
            forest.pool.remove(queue, mesh).unwrap();
        }
        let before = forest.pool.indices(forest.meshes[48]).unwrap();
        forest.pool.compact(queue).unwrap();
        assert_ne!(forest.pool.indices(forest.meshes[48]).unwrap(), before);
        forest.assert_draws(&list);
    });
}

#[test]
fn a_recorded_draw_keeps_its_meshes_when_the_pool_changes() {
    in_every_form(|forest| {
        let list = forest.scatter(100);
        forest.place(&list).unwrap();
        let expected = forest.expected(&list, |_| true);
        let gpu = forest.gpu;
        let drawn = gpu.render(
            FORMAT,
            [forest.side.into(); 2],
            wgpu::Color::TRANSPARENT,
            |pass| {
                forest
                    .pipeline
                    .begin(pass, ())
                    .draw_pool(&forest.bindings)
                    .unwrap();
                for number in 0..10 {
                    forest.rebuild(number, 30);
                }
                forest.pool.compact(&gpu.queue).unwrap();
                // Another draw, which makes the list follow.
                forest.calls().unwrap();
            },
        );
        assert_same(&drawn, &expected);
        forest.assert_draws(&list);
    });
}

#[test]
fn a_removed_part_is_an_error_and_a_refused_list_changes_nothing() {
    in_every_form(|forest| {
        let queue = &forest.gpu.queue;
        let list = forest.scatter(50);
        let tree = list[0].1;
        let added = forest.add_part(&[0, 1, 2]);
        let mesh = Part::from(added.mesh());
        let named = |part| [list[0], list[0], (part, tree)];

        forest.place(&named(added)).unwrap();
        forest.pool.remove_part(queue, added).unwrap();
        refused(
            forest.calls(),
            ErrorKind::Buffer,
            &["no longer has this part", "placement 2"],
        );
        forest.place(&named(mesh)).unwrap();
        forest.pool.remove(queue, added.mesh()).unwrap();
        forest.add_part(&[0, 1, 2]);
        refused(
            forest.calls(),
            ErrorKind::Buffer,
            &["was removed", "placement 2"],
        );

        forest.place(&list).unwrap();
        refused(
            forest.place(&named(mesh)),
            ErrorKind::Buffer,
            &["was removed"],
        );
        let mut other = Pool::new(&forest.program, 0).unwrap();
        let foreign = other.insert_data(queue, &forest.mesh_data(0, 3).0).unwrap();
        refused(
            forest.place(&named(foreign.into())),
            ErrorKind::Buffer,
            &["another pool"],
        );
        forest.assert_draws(&list);

        forest
            .trees
            .replace(queue, &other, [(foreign, tree)])
            .unwrap();
        refused(forest.calls(), ErrorKind::Buffer, &["another pool"]);
    });
}

#[test]
fn a_bundle_lasts_until_the_generation_changes() {
    in_every_form(|forest| {
        let list = forest.scatter(60);
        forest.place(&list).unwrap();
        let descriptor = wgpu::RenderBundleEncoderDescriptor {
            color_formats: &[Some(FORMAT)],
            sample_count: 1,
            ..Default::default()
        };
        let mut encoder = forest.gpu.device.create_render_bundle_encoder(&descriptor);
        forest
            .pipeline
            .begin(&mut encoder, ())
            .draw_pool(&forest.bindings)
            .unwrap();
        let bundle = encoder.finish(&wgpu::RenderBundleDescriptor::default());
        let generation = forest.bindings.generation();
        assert_same(
            &forest.render(|pass| pass.execute_bundles([&bundle])),
            &forest.drawn(),
        );
        assert_eq!(forest.bindings.generation(), generation);

        // As many elements in the same memory, but other parts.
        let list = forest.scatter(60);
        forest.place(&list).unwrap();
        assert_ne!(forest.bindings.generation(), generation);
    });
}

#[test]
fn a_merged_list_serves_a_shader_of_runs_but_not_the_reverse() {
    Driver::Vulkan.run(|gpu| {
        let mut merged = Forest::new(gpu, &shaders::merged::SHADER, Fetch::Storage, Uint32);
        let runs = Forest::new(gpu, &shaders::runs::SHADER, Fetch::Storage, Uint32);
        let list = merged.scatter(60);
        merged.place(&list).unwrap();
        let bindings = runs
            .program
            .bind([merged.pool.slice(), merged.trees.slice()])
            .unwrap();
        let drawn = runs.render(|pass| runs.pipeline.begin(pass, ()).draw_pool(&bindings).unwrap());
        assert_same(&drawn, &merged.expected(&list, |_| true));

        let bindings = merged
            .program
            .bind([merged.pool.slice(), runs.trees.slice()]);
        refused(bindings, ErrorKind::Buffer, &["has no clusters"]);
    });
}

/// `forest.wgsl` for a pool of `Hero`s, then `Tree`s, then `more`.
fn heroes(gpu: &Gpu, more: &[Layout], options: Options) -> Program {
    let buffers = [
        &[Layout::pool(&[Hero::LAYOUT]), Tree::LAYOUT.placed()],
        more,
    ]
    .concat();
    let shader = compile(
        include_str!("forest.wgsl"),
        &buffers,
        &options.label("heroes.wgsl"),
    );
    Program::new(&gpu.device, &shader.unwrap().shader()).unwrap()
}

#[test]
fn what_would_be_drawn_wrongly_is_refused() {
    Driver::Vulkan.run(|gpu| {
        let mut forest = Forest::new(gpu, &shaders::merged::SHADER, Fetch::Storage, Uint32);
        let tree = forest.scatter(1)[0].1;
        let [rock, hero] = [3, 4].map(|number| Part::from(forest.meshes[number]));
        let draw = |program: &Program, slices: &[Slice<'_>]| {
            let pipeline = program
                .pipeline(&gpu.queue)
                .targets([FORMAT])
                .build()
                .unwrap();
            let bindings = program.bind(slices).unwrap();
            let mut result = Ok(());
            gpu.render(FORMAT, [1, 1], wgpu::Color::BLACK, |pass| {
                result = pipeline.begin(pass, ()).draw_pool(&bindings);
            });
            result
        };
        let merging = |triangles| Options::new().merge_placements(triangles);

        forest.place(&[(hero, tree); 2]).unwrap();
        let [pool, trees] = [forest.pool.slice(), forest.trees.slice()];
        draw(&heroes(gpu, &[], merging(4)), &[pool, trees]).unwrap();
        let drawn = draw(&heroes(gpu, &[], merging(5)), &[pool, trees]);
        refused(drawn, ErrorKind::Layout, &["`merge_placements = 5`"]);

        let runs = heroes(gpu, &[], Options::new());
        let plain = Vertices::new(&runs, &gpu.queue, &[tree]).unwrap();
        refused(
            draw(&runs, &[pool, plain.slice(..)]),
            ErrorKind::Buffer,
            &["Bind `Placements`"],
        );

        let tints = Layout::single(Format::Uint32)
            .at_location(3)
            .with_step(StepMode::Instance);
        for options in [Options::new(), merging(4)] {
            let program = heroes(gpu, &[tints], options);
            let tints = Vertices::for_slot(&program, &gpu.queue, 2, &[0_u32; 2]).unwrap();
            draw(&program, &[pool, trees, tints.slice(..)]).unwrap();
            let drawn = draw(&program, &[pool, trees, tints.slice(..1)]);
            refused(drawn, ErrorKind::Draw, &["buffer 2", "1 element"]);
        }

        forest.render(|pass| {
            let mut recorder = forest.pipeline.begin(pass, ());
            let bindings = &forest.bindings;
            refused(
                recorder.draw_part(bindings, hero, ..),
                ErrorKind::Draw,
                &["`draw_pool`"],
            );
            assert!(recorder.draw(bindings, 0..3, ..).is_err());
        });
        for topology in [
            PrimitiveTopology::LineList,
            PrimitiveTopology::TriangleStrip,
        ] {
            let builder = forest.program.pipeline(&gpu.queue).targets([FORMAT]);
            refused(
                builder.topology(topology).build(),
                ErrorKind::Pipeline,
                &["`TriangleList`"],
            );
        }

        let mut mixed = Placements::new(&runs).unwrap();
        mixed
            .replace(&gpu.queue, &forest.pool, [(hero, tree), (rock, tree)])
            .unwrap();
        refused(
            draw(&runs, &[pool, mixed.slice()]),
            ErrorKind::Draw,
            &["does not list"],
        );
        let pipeline = runs.pipeline(&gpu.queue).targets([FORMAT]).build().unwrap();
        let bindings = runs.bind([pool, mixed.slice()]).unwrap();
        forest.render(|pass| {
            let mut recorder = pipeline.begin(pass, ());
            recorder.draw_placements(&bindings, ..1).unwrap();
            let of_rocks = recorder.draw_placements(&bindings, 1..);
            refused(of_rocks, ErrorKind::Draw, &["does not list"]);
        });
    });
}

#[test]
fn a_list_needs_the_placed_slot_and_its_type() {
    #[repr(C)]
    #[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
    struct Counts([u32; 4]);

    Driver::Vulkan.run(|gpu| {
        let program = heroes(gpu, &[], Options::new());
        let kind = ErrorKind::Buffer;
        refused(
            Placements::<Hero>::new(&program),
            kind,
            &["Hero", "stride is 24"],
        );
        refused(
            Placements::<Counts>::new(&program),
            kind,
            &["Counts", "float32x4"],
        );
        refused(
            Placements::<[f32; 4]>::for_slot(&program, 0),
            kind,
            &["slot 0"],
        );
        refused(
            Placements::<f32>::for_slot(&program, 1),
            kind,
            &["4 bytes", "16"],
        );
        assert!(
            Placements::<[f32; 4]>::for_slot(&program, 1)
                .unwrap()
                .is_empty()
        );

        let options = &rig::options(Fetch::Storage);
        let unplaced = rig::program(gpu, &rig::plain(), &rig::BOTH, options);
        refused(
            Placements::<Tree>::new(&unplaced),
            kind,
            &["no `placed` buffer"],
        );
    });
}

#[test]
fn a_list_beyond_the_devices_limits_is_refused() {
    Driver::Vulkan.run(|_| {
        let gpu = &rig::limited(|limits| limits.max_storage_buffer_binding_size = 1 << 18);
        let mut forest = Forest::new(gpu, &shaders::merged::SHADER, Fetch::Storage, Uint32);
        let list = forest.scatter(30);
        let tree = list[0].1;
        let large = forest.add_part(&[0; 12 * 64]);
        // Elements and clusters both have 16 bytes.
        forest.place(&[(large, tree); 256]).unwrap();
        forest.place(&list).unwrap();
        let placed = forest.place(&[(large, tree); 257]);
        refused(placed, ErrorKind::Buffer, &["16448 clusters", "16384"]);
        let placed = forest.place(&vec![(large, tree); 16385]);
        refused(placed, ErrorKind::Buffer, &["16385 placements", "16384"]);
        forest.assert_draws(&list);
    });
}

#[test]
fn a_reload_keeps_the_options() {
    assert_eq!(
        shaders::merged::reload().unwrap().shader(),
        shaders::merged::SHADER
    );
    assert_eq!(
        shaders::runs::reload().unwrap().shader(),
        shaders::runs::SHADER
    );
}
