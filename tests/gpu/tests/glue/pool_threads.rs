//! One pool that threads change while others draw it, with no lock around the draws.
//!
//! `VERTEX_PULL_SEED` chooses the meshes. The scheduler adds its own chance.

use std::sync::Mutex;
use std::{env, thread};

use fastrand::Rng;
use vertex_pull::{Fetch, VertexLayout};
use wgpu::IndexFormat::{Uint16, Uint32};

use crate::glue::Pool;
use crate::pool_rig::{Points, words};
use crate::rig;

/// The words of the mesh `number` count up from `1000 * number`, and are this many.
fn length(number: u32) -> u32 {
    let seed = env::var("VERTEX_PULL_SEED").map_or(1, |text| text.parse().expect("a number"));
    Rng::with_seed(seed * 10_000 + u64::from(number)).u32(1..600)
}

/// Inserts 160 meshes, removes every fourth a little later, and compacts now and then.
fn change(queue: &wgpu::Queue, pool: &Mutex<Pool>, worker: u32) {
    let mut passing = None;
    for number in 160 * worker..160 * (worker + 1) {
        let data = words(1000 * number, length(number), &[]);
        let mut pool = pool.lock().unwrap();
        let mesh = pool.insert_data(queue, &data).unwrap();
        if number % 4 == 0
            && let Some(earlier) = passing.replace(mesh)
        {
            pool.remove(queue, earlier).unwrap();
        }
        if number % 50 == 0 {
            pool.compact(queue).unwrap();
        }
        drop(pool);
        thread::yield_now();
    }
}

/// The number of meshes in `seen`, which must all be whole.
fn whole_meshes(seen: &[u32]) -> usize {
    let meshes = seen.chunk_by(|a, b| a / 1000 == b / 1000);
    let check = |mesh: &[u32]| {
        let number = mesh[0] / 1000;
        assert!(
            mesh == rig::words(1000 * number, length(number)),
            "mesh {number}"
        );
    };
    meshes.map(check).count()
}

#[test]
fn every_mesh_stays_whole_while_threads_insert_remove_and_draw() {
    let gpu = &rig::limited(|_| {});
    for fetch in [Fetch::Storage, Fetch::Texture] {
        let points = &Points::new(gpu, fetch, 3 << 16);
        for format in [Uint32, Uint16].repeat(3) {
            let pool = Pool::builder(&points.program)
                .index_format(format)
                .build()
                .unwrap();
            let bindings = &points.program.bind([pool.slice()]).unwrap();
            let pool = &Mutex::new(pool);
            let draw = || whole_meshes(&points.seen(|it| it.draw_pool(bindings).unwrap()));
            thread::scope(|scope| {
                let changers =
                    [0, 1].map(|worker| scope.spawn(move || change(&gpu.queue, pool, worker)));
                let draw_on = || {
                    while !changers.iter().all(thread::ScopedJoinHandle::is_finished) {
                        draw();
                    }
                };
                thread::scope(|scope| {
                    scope.spawn(draw_on);
                    draw_on();
                });
            });
            assert_eq!(draw(), 242);
        }
    }
}

#[test]
fn a_draw_never_sees_half_of_an_overwrite_or_a_replacement() {
    #[repr(C)]
    #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, VertexLayout)]
    struct Word(u32);

    /// In a texture, the mesh has the end of a line, a whole line, and the start of another.
    const COUNT: u32 = 20_000;

    let gpu = &rig::limited(|_| {});
    let queue = &gpu.queue;
    for fetch in [Fetch::Storage, Fetch::Texture] {
        let points = &Points::new(gpu, fetch, 4 * COUNT);
        let mut pool = Pool::new(&points.program, 0).unwrap();
        let mesh = pool.insert_data(queue, &words(0, COUNT, &[])).unwrap();
        let bindings = &points.program.bind([pool.slice()]).unwrap();
        thread::scope(|scope| {
            let drawer = scope.spawn(|| {
                for _ in 0..20 {
                    let seen = points.seen(|it| it.draw_part(bindings, mesh, ..).unwrap());
                    assert!(seen == rig::words(seen[0], COUNT));
                }
            });
            for first in (1..).take_while(|_| !drawer.is_finished()) {
                // Replacements that wait for one draw must stay within the target.
                if first % 4 == 0 && pool.vertices(mesh).unwrap().end < 3 * COUNT - 200 {
                    pool.replace(queue, mesh, &words(first, COUNT, &[]))
                        .unwrap();
                } else {
                    let words = rig::words(first, COUNT);
                    pool.write::<Word>(queue, mesh, bytemuck::cast_slice(&words))
                        .unwrap();
                }
            }
        });
    }
}
