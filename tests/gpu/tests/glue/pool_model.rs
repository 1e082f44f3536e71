//! Random inserts, overwrites and removals, checked against a list of the meshes.
//!
//! `VERTEX_PULL_CASES` sets the number of operations, and `VERTEX_PULL_SEED` which ones.

use std::collections::BTreeSet;
use std::env;

use fastrand::Rng;
use gpu_tests::probe::{self, UNSEEN};
use gpu_tests::{Driver, Gpu};
use vertex_pull::{Attribute, Fetch, Format, Layout, StepMode};

use crate::glue::{ErrorKind, Mesh, Pool, Program, Vertices};
use crate::rig::{self, SEEN};

const WIDTH: u32 = 2048;
const DEFAULT: u32 = 77;
const FIRST_TAG: u32 = 1000;

const fn word(location: u32, offset: u32) -> Attribute {
    Attribute::new(location, Format::Uint32, offset)
}

const LAYOUTS: [Layout; 3] = [
    Layout::new(4, StepMode::Vertex, &[word(0, 0)]),
    Layout::new(11, StepMode::Vertex, &[word(0, 1), word(1, 7)]),
    Layout::new(16, StepMode::Vertex, &[word(0, 12), word(1, 0)]),
];

/// Vertex `i` reports, in texel `i`, its two words, its mesh's tag, and the pool's index `i`.
fn program(gpu: &Gpu, fetch: Fetch) -> Program {
    let wgsl = format!(
        "{SEEN}
        @group(0) @binding(0) var<uniform> size: vec4f;
        fn index(i: u32) -> u32 {{ return 0; }}
        @vertex fn vs(
            @builtin(vertex_index) i: u32, @location(0) a: u32, @location(1) b: u32, @location(2) tag: u32,
        ) -> Seen {{
            let at = (vec2f(vec2(i % {WIDTH}, i / {WIDTH})) + 0.5) / size.xy;
            return Seen(vec4(2 * at.x - 1, 1 - 2 * at.y, 0, 1), vec4(a, b, tag, index(i)));
        }}
        @fragment fn fs(seen: Seen) -> @location(0) vec4u {{ return seen.bits; }}"
    );
    let tags = Layout::single(Format::Uint32).at_location(2).per_mesh();
    let options = rig::options(fetch)
        .defaults("b", DEFAULT)
        .load_indices("index", 0);
    rig::program(gpu, &wgsl, &[Layout::pool(&LAYOUTS), tags], &options)
}

struct Modelled {
    mesh: Mesh,
    layout: usize,
    vertices: Vec<u8>,
    indices: Vec<u32>,
}

impl Modelled {
    fn bytes(&self) -> u64 {
        (self.vertices.len() + 4 * self.indices.len()) as u64
    }

    /// The two words of each vertex.
    fn words(&self) -> impl Iterator<Item = [u32; 2]> {
        let layout = LAYOUTS[self.layout];
        self.vertices
            .chunks(layout.stride() as usize)
            .map(move |bytes| {
                let mut words = [DEFAULT; 2];
                for (word, attribute) in words.iter_mut().zip(layout.attributes()) {
                    *word =
                        bytemuck::pod_read_unaligned(&bytes[attribute.offset() as usize..][..4]);
                }
                words
            })
    }
}

fn read_back(gpu: &Gpu, program: &Program, pool: &Pool, live: &[Modelled]) {
    let ends = live.iter().map(|it| it.mesh.vertices().end);
    let end = ends.fold(pool.all().end, u32::max);
    let size = [WIDTH, end / WIDTH + 1];
    let uniform = [size[0], size[1], 0, 0].map(|it| f32::from(u16::try_from(it).unwrap()));
    let uniform = gpu.buffer(bytemuck::bytes_of(&uniform), wgpu::BufferUsages::UNIFORM);
    let ids = live.iter().map(|it| it.mesh.id() + 1).max().unwrap_or(1);
    let tags = Vertices::for_slot(program, &gpu.queue, 1, &rig::words(FIRST_TAG, ids)).unwrap();
    let bindings = program.bindings().buffers(&[pool.slice(), tags.slice(..)]);
    let bindings = bindings
        .group(0, &[rig::entry(0, &uniform)])
        .build()
        .unwrap();
    let pipeline = rig::pipeline(gpu, program);
    let [all, indexed] = [false, true].map(|is_indexed| {
        probe::capture(gpu, size, |pass| {
            pass.set_pipeline(&pipeline);
            bindings.set(pass);
            if is_indexed {
                pool.set_indices(pass);
                pass.draw_indexed(pool.all(), 0, 0..1);
            } else {
                pass.draw(0..end, 0..1);
            }
        })
    });

    let mut stored: Vec<_> = all[..pool.all().len()]
        .iter()
        .map(|texel| texel[3])
        .collect();
    let mut is_drawn = vec![false; indexed.len()];
    for modelled in live {
        let Modelled { mesh, indices, .. } = modelled;
        let first = mesh.vertices().start;
        assert_eq!(mesh.vertices().len(), modelled.words().count());
        for (texel, [a, b]) in all[first as usize..].iter().zip(modelled.words()) {
            assert_eq!(texel[..3], [a, b, FIRST_TAG + mesh.id()], "{mesh:?}");
        }
        assert_eq!(mesh.indices().len(), indices.len());
        for (at, index) in mesh.indices().zip(indices) {
            assert_eq!(stored[at as usize], first + index, "{mesh:?}");
            is_drawn[(first + index) as usize] = true;
        }
        assert!(mesh.indices().start.is_multiple_of(3));
        stored[mesh.indices().start as usize..][..indices.len() / 3 * 3].fill(0);
    }
    // What is left of `all()` has no area, and the index buffer has the same indices.
    assert!(stored.chunks(3).all(|triangle| triangle[1] == triangle[2]));
    let mut pairs = indexed.iter().zip(is_drawn).skip(1);
    assert!(pairs.all(|(texel, is_drawn)| (texel[2] != UNSEEN) == is_drawn));
}

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |text| text.parse().expect("a number"))
}

/// Fills the pool up to a target, and then churns around the target.
fn churn(gpu: &Gpu, fetch: Fetch) {
    let operations = setting("VERTEX_PULL_CASES", 0).max(3000);
    let largest: u32 = if operations < 100_000 { 8000 } else { 200_000 };
    let target = 160 * u64::from(largest);
    let rng = &mut Rng::with_seed(setting("VERTEX_PULL_SEED", 1));
    let random_bytes = |rng: &mut Rng, count| {
        let mut bytes = vec![0; count];
        rng.fill(&mut bytes);
        bytes
    };

    let queue = &gpu.queue;
    let program = program(gpu, fetch);
    let mut pool = Pool::new(&program, 0).unwrap();
    let mut live = Vec::<Modelled>::new();
    let mut ids = BTreeSet::new();
    let mut live_bytes = 0;
    let mut most_meshes = 0;
    let mut worst_percent = None;
    for operation in 1..=operations {
        if !live.is_empty() && rng.u8(..5) == 0 {
            let at = rng.usize(..live.len());
            let Modelled {
                mesh,
                layout,
                vertices,
                ..
            } = &mut live[at];
            *vertices = random_bytes(rng, vertices.len());
            pool.write_bytes(queue, mesh, *layout, vertices, &[])
                .unwrap();
        } else if !live.is_empty() && (live_bytes > target || rng.u8(..8) == 0) {
            let gone = live.swap_remove(rng.usize(..live.len()));
            pool.remove(queue, gone.mesh).unwrap();
            ids.remove(&gone.mesh.id());
            live_bytes -= gone.bytes();
        } else {
            let scale = 1 << rng.u8(..12);
            let count = match rng.u16(..2000) {
                0 => largest,
                1..5 => rng.u32(..largest),
                _ => rng.u32(..scale),
            };
            let layout = rng.usize(..LAYOUTS.len());
            let vertices = random_bytes(rng, (count * LAYOUTS[layout].stride()) as usize);
            let indices: Vec<_> = (0..rng.u32(..=count)).map(|_| rng.u32(..count)).collect();
            let mesh = pool
                .insert_bytes(queue, layout, &vertices, &[], &indices)
                .unwrap();
            live.push(Modelled {
                mesh,
                layout,
                vertices,
                indices,
            });
            live_bytes += live[live.len() - 1].bytes();
            most_meshes = most_meshes.max(live.len());
            assert!(ids.insert(mesh.id()) && (mesh.id() as usize) < most_meshes);
        }

        if live_bytes > target || worst_percent.is_some() {
            let percent = 100 * (pool.used_bytes() + pool.free_bytes()) / live_bytes;
            worst_percent = worst_percent.max(Some(percent));
        }
        if rng.u8(..50) == 0 {
            // The end of a frame.
            _ = pool.slice();
            queue.submit([]);
        }
        if operation % (operations / 5) == 0 {
            read_back(gpu, &program, &pool, &live);
        }
    }
    let worst = worst_percent.expect("the pool has reached the target");
    println!("{fetch:?}: {operations} operations, at most {worst}% of the live bytes");
    assert!(worst < 200);
}

#[test]
fn a_pool_in_storage_holds_what_the_model_holds() {
    Driver::Vulkan.run(|gpu| churn(gpu, Fetch::Storage));
}

#[test]
fn a_pool_in_textures_holds_what_the_model_holds() {
    Driver::Gles30.run(|gpu| churn(gpu, Fetch::Texture));
}

#[test]
fn a_pool_stops_at_the_index_limit_until_that_is_raised() {
    let gpu = &rig::limited(|_| {});
    let queue = &gpu.queue;
    let wgsl = rig::reporter("", "@location(0) a: u32", "a");
    let layouts = [Layout::single(Format::Uint8)];
    let options = rig::options(Fetch::Storage);
    let program = rig::program(gpu, &wgsl, &[Layout::pool(&layouts)], &options);
    let mut pool = Pool::new(&program, 0).unwrap();
    // Each mesh takes a page of 64 indices.
    for _ in 0..(1 << 24) / 64 {
        pool.insert_bytes(queue, 0, &[1], &[], &[]).unwrap();
    }
    let one_more = pool.insert_bytes(queue, 0, &[9], &[], &[0]);
    rig::refused(
        one_more,
        ErrorKind::Buffer,
        &["16777216", "`Pool::raise_index_limit`"],
    );

    pool.raise_index_limit(&gpu.adapter);
    let mesh = pool.insert_bytes(queue, 0, &[9], &[], &[0]).unwrap();
    assert_eq!(mesh.base_vertex(), 1 << 24);
    let bindings = program.bind(&[pool.slice()]).unwrap();
    let seen = rig::draws(gpu, &program, 1, |pass, _| {
        bindings.set(pass);
        pool.set_indices(pass);
        pass.draw_indexed(pool.all(), 0, 0..1);
    });
    assert_eq!(seen, [[9; 4]]);
}
