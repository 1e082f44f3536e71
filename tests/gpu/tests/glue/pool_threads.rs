//! One pool that several threads change and draw at once.
//!
//! `VERTEX_PULL_SEED` chooses the meshes and the pauses. The scheduler adds its own chance.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Mutex;
use std::time::Duration;
use std::{env, thread};

use gpu_tests::{Gpu, probe};
use vertex_pull::{Fetch, Format, Layout};

use crate::glue::{Mesh, Pool, Program};
use crate::rig::{self, SEEN};

/// The target has a texel for each of 65,536 vertex indices.
const SIDE: u32 = 256;

/// A number below `end` that depends only on the seed and on `place`.
fn random(place: [u32; 3], end: u32) -> u32 {
    let seed = env::var("VERTEX_PULL_SEED").ok();
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one((seed, place));
    (hash % u64::from(end)).try_into().unwrap()
}

struct Scene<'a> {
    gpu: &'a Gpu,
    program: Program,
    pipeline: wgpu::RenderPipeline,
}

/// A pool, and the meshes that stay in it. The words of a mesh count up from its number.
type Shared = Mutex<(Pool, Vec<(Mesh, u32)>)>;

impl<'a> Scene<'a> {
    /// Vertex `i` reports its word in texel `i`.
    fn new(gpu: &'a Gpu, fetch: Fetch) -> Self {
        let wgsl = format!(
            "{SEEN}
            @vertex fn vs(@builtin(vertex_index) i: u32, @location(0) word: u32) -> Seen {{
                let at = (vec2f(vec2(i % {SIDE}, i / {SIDE})) + 0.5) / {SIDE};
                return Seen(vec4(2 * at.x - 1, 1 - 2 * at.y, 0, 1), vec4(word));
            }}
            @fragment fn fs(seen: Seen) -> @location(0) vec4u {{ return seen.bits; }}"
        );
        let layouts = [Layout::single(Format::Uint32)];
        let program = rig::program(gpu, &wgsl, &[Layout::pool(&layouts)], &rig::options(fetch));
        Self {
            gpu,
            pipeline: rig::pipeline(gpu, &program),
            program,
        }
    }

    fn insert(&self, pool: &mut Pool, first: u32, count: u32) -> Mesh {
        let words = rig::words(first, count);
        let bytes = bytemuck::cast_slice(&words);
        let indices = rig::words(0, count);
        let inserted = pool.insert_bytes(&self.gpu.queue, 0, bytes, &[], &indices);
        inserted.unwrap()
    }

    /// Each staying mesh's number and the words that a draw finds. The submit is outside the lock.
    fn draw(&self, shared: &Shared) -> Vec<(u32, Vec<u32>)> {
        let mut drawn = Vec::new();
        let texels = probe::capture(self.gpu, [SIDE; 2], |pass| {
            let (pool, meshes) = &*shared.lock().unwrap();
            pass.set_pipeline(&self.pipeline);
            self.program.bind(&[pool.slice()]).unwrap().set(pass);
            pool.set_indices(pass);
            for (mesh, _) in meshes {
                pass.draw_indexed(mesh.indices(), 0, 0..1);
            }
            drawn.clone_from(meshes);
        });
        let words = |mesh: Mesh| mesh.vertices().map(|i| texels[i as usize][0]).collect();
        let drawn = drawn.into_iter();
        drawn.map(|(mesh, first)| (first, words(mesh))).collect()
    }

    fn assert_whole(&self, shared: &Shared) -> usize {
        let drawn = self.draw(shared);
        let broken = drawn.iter().filter(|it| !counts_up(it.0, &it.1)).count();
        assert_eq!(broken, 0, "of {} meshes", drawn.len());
        drawn.len()
    }

    /// Inserts 160 meshes, and removes every fourth a little later.
    fn change(&self, shared: &Shared, round: u32, worker: u32) {
        let mut passing = None;
        for step in 0..160 {
            let first = (worker * 1000 + step) * 1000;
            let count = 1 + random([round, worker, step], 120);
            let (pool, meshes) = &mut *shared.lock().unwrap();
            let mesh = self.insert(pool, first, count);
            if step % 4 != 0 {
                meshes.push((mesh, first));
            } else if let Some(earlier) = passing.replace(mesh) {
                pool.remove(&self.gpu.queue, earlier).unwrap();
            }
        }
    }

    /// Sets bindings again and again. That takes the pool's lock only after the pool has grown.
    fn set_until(&self, shared: &Shared, place: [u32; 2], is_done: impl Fn() -> bool) {
        let bind = || self.program.bind(&[shared.lock().unwrap().0.slice()]);
        let mut bindings = bind().unwrap();
        for step in (0..).take_while(|_| !is_done()) {
            let pause = random([place[0], place[1], step], 1000);
            thread::sleep(Duration::from_micros(pause.into()));
            let set = bindings.setter().set(&mut rig::bundle_encoder(self.gpu));
            if let Err(error) = set {
                assert!(error.to_string().contains("has grown"), "{error}");
                bindings = bind().unwrap();
            }
        }
    }
}

fn counts_up(first: u32, words: &[u32]) -> bool {
    words.iter().zip(first..).all(|(word, n)| *word == n)
}

#[test]
fn every_mesh_stays_whole_while_threads_insert_remove_and_draw() {
    let gpu = &rig::limited(|_| {});
    for fetch in [Fetch::Storage, Fetch::Texture] {
        let scene = &Scene::new(gpu, fetch);
        for round in 0..16 {
            let shared = &Mutex::new((Pool::new(&scene.program, 0).unwrap(), Vec::new()));
            thread::scope(|scope| {
                let change = |worker| scope.spawn(move || scene.change(shared, round, worker));
                let changers = [0, 1].map(change);
                let is_done = || changers.iter().all(thread::ScopedJoinHandle::is_finished);
                thread::scope(|scope| {
                    for worker in 2..5 {
                        scope.spawn(move || scene.set_until(shared, [round, worker], is_done));
                    }
                    while !is_done() {
                        scene.assert_whole(shared);
                    }
                });
            });
            assert_eq!(scene.assert_whole(shared), 240);
        }
    }
}

#[test]
fn a_draw_never_sees_half_of_an_overwrite() {
    let gpu = &rig::limited(|_| {});
    for fetch in [Fetch::Storage, Fetch::Texture] {
        let scene = &Scene::new(gpu, fetch);
        let mut pool = Pool::new(&scene.program, 0).unwrap();
        // The mesh's pieces of 4,096 vertices go into holes that are apart.
        let others = [(); 6].map(|()| scene.insert(&mut pool, 0, 4100));
        for gone in others.into_iter().step_by(2) {
            pool.remove(&gpu.queue, gone).unwrap();
        }
        let mut mesh = scene.insert(&mut pool, 0, 3 * 4096);
        let shared = &Mutex::new((pool, vec![(mesh, 0)]));
        thread::scope(|scope| {
            let drawer = scope.spawn(|| {
                for _ in 0..20 {
                    let (_, words) = &scene.draw(shared)[0];
                    assert!(counts_up(words[0], words));
                }
            });
            for first in (1..).take_while(|_| !drawer.is_finished()) {
                let words = rig::words(first, 3 * 4096);
                let bytes = bytemuck::cast_slice(&words);
                let pool = &mut shared.lock().unwrap().0;
                pool.write_bytes(&gpu.queue, &mut mesh, 0, bytes, &[])
                    .unwrap();
            }
        });
    }
}
