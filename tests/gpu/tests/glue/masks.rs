//! Culling placements on the device.

use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use gpu_tests::{Driver, Gpu};
use vertex_pull::{Fetch, pull_shader};
use wgpu::IndexFormat::{Uint16, Uint32};

use crate::forest::{CLUSTER, Call, Forest, List, Tree, assert_same, covered, shaders};
use crate::glue::{ErrorKind, Program};
use crate::rig::{self, refused};

pull_shader!(mod cull = source = "
    struct Tree { transform: vec4f }
    @group(0) @binding(0) var<storage> trees: array<Tree>;
    @group(0) @binding(1) var<storage, read_write> mask: array<u32>;

    @compute @workgroup_size(64) fn cs(@builtin(global_invocation_id) id: vec3u) {
        if id.x < arrayLength(&mask) { mask[id.x] = u32(trees[id.x].transform.x < 0); }
    }", structs(Tree = Tree));

/// Runs `test` on a device without any feature, such as `INDIRECT_FIRST_INSTANCE`, and on OpenGL.
fn with_compute(test: impl Fn(&mut Forest<'_>)) {
    let run = |gpu: &Gpu| {
        for (fetch, width) in [(Fetch::Storage, Uint16), (Fetch::Texture, Uint32)] {
            println!("{:?}, {fetch:?}", gpu.driver);
            test(&mut Forest::new(
                gpu,
                &shaders::merged::SHADER,
                fetch,
                width,
            ));
        }
    };
    Driver::Vulkan.run(|_| run(&rig::limited(|_| {})));
    Driver::Gl.run(run);
}

impl Forest<'_> {
    fn encoder(&self) -> wgpu::CommandEncoder {
        self.gpu
            .device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor::default())
    }

    /// Writes `words` to the mask, and records `apply_mask`.
    fn masking(&self, words: &[u32]) -> wgpu::CommandBuffer {
        self.trees
            .mask()
            .unwrap()
            .write_at(&self.gpu.queue, 0, words)
            .unwrap();
        let mut encoder = self.encoder();
        self.trees.apply_mask(&mut encoder).unwrap();
        encoder.finish()
    }

    /// A list of so many placements, with a random mask applied.
    fn masked(&mut self, count: usize) -> (List, Vec<u32>) {
        let list = self.scatter(count);
        self.place(&list).unwrap();
        let words = self.words(count);
        self.gpu.queue.submit([self.masking(&words)]);
        (list, words)
    }

    fn words(&mut self, count: usize) -> Vec<u32> {
        (0..count)
            .map(|_| [0, 0, 1, 1 << 31][self.rng.usize(..4)])
            .collect()
    }

    #[track_caller]
    fn assert_shows(&self, list: &List, words: &[u32]) {
        assert_same(&self.drawn(), &self.expected(list, |it| words[it] != 0));
        self.assert_counts(list, words);
    }

    /// Reads the arguments of the indirect draw back.
    #[track_caller]
    fn assert_counts(&self, list: &List, words: &[u32]) {
        let shown = list.iter().zip(words).filter(|it| *it.1 != 0);
        let clusters = shown.map(|((part, _), _)| (self.corners[part].len() / 3).div_ceil(CLUSTER));
        let vertices = u32::try_from(3 * CLUSTER * clusters.sum::<usize>()).unwrap();

        let Gpu { device, queue, .. } = self.gpu;
        let (sender, read) = mpsc::channel();
        let arguments = self.trees.indirect_args().unwrap();
        arguments
            .read(device, queue, move |it| sender.send(it).unwrap())
            .unwrap();
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        assert_eq!(read.recv().unwrap().unwrap(), [vertices, 1, 0, 0]);
    }
}

#[test]
fn a_mask_makes_one_indirect_draw_of_the_shown_placements_in_order() {
    with_compute(|forest| {
        forest.side = 256;
        // Several workgroups and lines of a texture, then fewer in the same memory.
        for count in [0, 1, 3000, 70, 0] {
            let (list, words) = forest.masked(count);
            forest.assert_shows(&list, &words);
        }
        let (list, _) = forest.masked(500);
        for words in [vec![0; 500], vec![1; 500], forest.words(500)] {
            forest.gpu.queue.submit([forest.masking(&words)]);
            assert_eq!(forest.calls().unwrap(), [Call::Indirect]);
            forest.assert_shows(&list, &words);
        }

        forest.place(&list).unwrap();
        assert!(forest.trees.indirect_args().is_none());
        assert!(matches!(forest.calls().unwrap()[..], [Call::Draw(_)]));
        forest.assert_draws(&list);
    });
}

#[test]
fn a_mask_counts_more_clusters_than_its_workgroups_take_at_once() {
    Driver::Vulkan.run(|gpu| {
        let mut forest = Forest::new(gpu, &shaders::merged::SHADER, Fetch::Storage, Uint32);
        forest.corners.clear();
        forest.add_part(&[0; 3 * CLUSTER * 101]);
        let (list, words) = forest.masked(2000);
        forest.assert_counts(&list, &words);
    });
}

#[test]
fn a_compute_pass_writes_the_mask_until_the_list_outgrows_it() {
    Driver::Vulkan.run(|_| {
        let gpu = &rig::limited(|_| {});
        let mut forest = Forest::new(gpu, &shaders::merged::SHADER, Fetch::Storage, Uint32);
        let program = Program::new(&gpu.device, &cull::SHADER).unwrap();
        let pipeline = cull::wgpu_31::pipeline(&program, &gpu.queue)
            .build()
            .unwrap();
        let list = forest.scatter(200);
        forest.place(&list).unwrap();
        let mask = &forest.trees.mask().unwrap();
        let trees = &forest.trees.storage().unwrap();
        let group = cull::wgpu_31::Group0 { trees, mask }
            .create(&gpu.device)
            .unwrap();

        let mut encoder = forest.encoder();
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
        pipeline
            .begin(&mut pass, &group)
            .dispatch((), forest.trees.len())
            .unwrap();
        drop(pass);
        forest.trees.apply_mask(&mut encoder).unwrap();
        gpu.queue.submit([encoder.finish()]);
        let words: Vec<_> = list
            .iter()
            .map(|it| u32::from(it.1.transform[0] < 0.0))
            .collect();
        forest.assert_shows(&list, &words);
        assert!(covered(&forest.drawn()) < covered(&forest.expected(&list, |_| true)));

        let list = forest.scatter(201);
        forest.place(&list).unwrap();
        let trees = &forest.trees.storage().unwrap();
        let error = cull::wgpu_31::Group0 { trees, mask }
            .create(&gpu.device)
            .unwrap_err();
        assert!(error.to_string().contains("`mask` of group 0"), "{error}");
        let applied = forest.trees.apply_mask(&mut forest.encoder());
        refused(
            applied,
            ErrorKind::Resource,
            &["201 placements", "`mask()`"],
        );

        // A new mask shows everything.
        gpu.queue.submit([forest.masking(&[])]);
        forest.assert_shows(&list, &[1; 201]);
    });
}

#[test]
fn an_applied_mask_follows_the_pool() {
    with_compute(|forest| {
        let queue = &forest.gpu.queue;
        let (list, words) = forest.masked(200);
        // What is written but not applied does not count.
        forest
            .trees
            .mask()
            .unwrap()
            .write_at(queue, 0, &[0; 200])
            .unwrap();
        forest.rebuild(5, 300);
        forest.pool.compact(queue).unwrap();
        forest.assert_shows(&list, &words);

        // The pool changes first, and the mask is submitted after the draw is recorded.
        forest.rebuild(6, 90);
        let words = forest.words(200);
        let masking = forest.masking(&words);
        let drawn = forest.render(|pass| {
            forest
                .pipeline
                .begin(pass, ())
                .draw_pool(&forest.bindings)
                .unwrap();
            queue.submit([masking]);
        });
        assert_same(&drawn, &forest.expected(&list, |it| words[it] != 0));

        // The pool changes between the two. The next frame has caught up.
        let words = forest.words(200);
        let masking = forest.masking(&words);
        forest.rebuild(7, 90);
        forest.render(|pass| {
            forest
                .pipeline
                .begin(pass, ())
                .draw_pool(&forest.bindings)
                .unwrap();
            queue.submit([masking]);
        });
        forest.assert_shows(&list, &words);
    });
}

#[test]
fn no_callback_runs_while_a_draw_holds_its_locks() {
    Driver::Vulkan.run(|_| {
        let gpu = &rig::limited(|_| {});
        let mut forest = Forest::new(gpu, &shaders::merged::SHADER, Fetch::Storage, Uint32);
        let (list, words) = forest.masked(200);
        forest.rebuild(5, 300);
        forest.pool.compact(&gpu.queue).unwrap();
        let slices = [forest.pool.slice(), forest.trees.slice()];
        let bindings = Arc::new(forest.program.bind(slices).unwrap());

        // The draw must apply the mask again, and that submit runs the callback.
        let (sender, was_unlocked) = mpsc::channel();
        let shared = bindings.clone();
        gpu.queue.submit([]);
        gpu.queue.on_submitted_work_done(move || {
            // On another thread, so that a deadlock fails the test and does not hang it.
            let (answer, answered) = mpsc::channel();
            thread::spawn(move || answer.send(shared.generation()));
            let generation = answered.recv_timeout(Duration::from_secs(20));
            sender.send(generation.is_ok()).unwrap();
        });
        thread::sleep(Duration::from_millis(300));
        forest.render(|pass| {
            let mut recorder = forest.pipeline.begin(pass, ());
            recorder.draw_pool(&*bindings).unwrap();
        });
        assert!(was_unlocked.recv().unwrap());
        forest.assert_shows(&list, &words);
    });
}

#[test]
fn a_draw_that_cannot_hide_placements_refuses_a_masked_list() {
    Driver::Vulkan.run(|gpu| {
        let mut merged = Forest::new(gpu, &shaders::merged::SHADER, Fetch::Storage, Uint32);
        let mut runs = Forest::new(gpu, &shaders::runs::SHADER, Fetch::Storage, Uint32);
        let slices = [merged.pool.slice(), merged.trees.slice()];
        runs.bindings = runs.program.bind(slices).unwrap();
        let (list, _) = merged.masked(20);
        refused(runs.calls(), ErrorKind::Draw, &["`merge_placements`"]);
        merged.render(|pass| {
            let mut recorder = merged.pipeline.begin(pass, ());
            let some = recorder.draw_placements(&merged.bindings, 1..);
            refused(some, ErrorKind::Draw, &["all at once"]);
        });
        merged.place(&list).unwrap();
        assert_same(&runs.drawn(), &merged.expected(&list, |_| true));
    });
}

#[test]
fn clusters_are_not_made_again_for_other_meshes() {
    Driver::Vulkan.run(|gpu| {
        let mut forest = Forest::new(gpu, &shaders::merged::SHADER, Fetch::Storage, Uint32);
        let unplaced = forest.meshes[9];
        forest.corners.remove(&unplaced.into());
        let (list, _) = forest.masked(100);
        // New clusters come with new arguments.
        let arguments = |forest: &Forest<'_>| {
            forest.calls().unwrap();
            forest
                .trees
                .indirect_args()
                .unwrap()
                .binding()
                .buffer
                .clone()
        };
        let first = arguments(&forest);
        forest.pool.remove(&gpu.queue, unplaced).unwrap();
        assert_eq!(arguments(&forest), first);

        let placed = forest.meshes.iter().position(|&it| it == list[0].0.mesh());
        forest.rebuild(placed.unwrap(), 99);
        assert_ne!(arguments(&forest), first);
    });
}

#[test]
fn a_mask_needs_clusters_and_compute_shaders() {
    Driver::Vulkan.run(|gpu| {
        let forest = Forest::new(gpu, &shaders::runs::SHADER, Fetch::Storage, Uint32);
        let option = &["`merge_placements`"];
        refused(forest.trees.mask(), ErrorKind::Unsupported, option);
        refused(
            forest.trees.apply_mask(&mut forest.encoder()),
            ErrorKind::Unsupported,
            option,
        );
    });
    Driver::Gles30.run(|gpu| {
        let forest = Forest::new(gpu, &shaders::merged::SHADER, Fetch::Texture, Uint32);
        refused(
            forest.trees.mask(),
            ErrorKind::Unsupported,
            &["Cull on the CPU"],
        );
    });
}
