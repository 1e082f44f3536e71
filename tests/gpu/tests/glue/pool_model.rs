//! Random changes to a pool, checked against a list of the meshes.
//!
//! `VERTEX_PULL_CASES` sets the number of operations, and `VERTEX_PULL_SEED` which ones.

use std::collections::{BTreeMap, BTreeSet};
use std::env;

use bytemuck::{Pod, Zeroable};
use fastrand::Rng;
use gpu_tests::{Driver, Gpu};
use vertex_pull::{Attribute, Fetch, Format, Layout, MeshData, StepMode, VertexLayout};
use wgpu::IndexFormat::{self, Uint16, Uint32};

use crate::glue::{Bindings, Error, ErrorKind, Mesh, Part, Pipeline, Pool, Vertices};
use crate::pool_rig::{self, WIDTH, plot};
use crate::rig;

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

/// A vertex of the layout that has this stride.
#[repr(transparent)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Bytes<const STRIDE: usize>([u8; STRIDE]);

impl<const STRIDE: usize> VertexLayout for Bytes<STRIDE> {
    const LAYOUT: Layout<'static> = LAYOUTS[STRIDE / 8];
}

/// What a mesh holds.
struct Contents {
    layout: usize,
    vertices: Vec<u8>,
    /// None at all, for a mesh without indices.
    indices: Vec<u32>,
}

impl Contents {
    fn count(&self) -> u32 {
        u32::try_from(self.vertices.len()).unwrap() / LAYOUTS[self.layout].stride()
    }

    fn data(&self) -> MeshData {
        MeshData::from_encoded(&LAYOUTS[self.layout], &self.vertices, &[], &self.indices).unwrap()
    }

    fn drawn_indices(&self) -> Vec<u32> {
        match self.indices[..] {
            [] => rig::words(0, self.count()),
            _ => self.indices.clone(),
        }
    }

    fn words(&self, vertex: u32) -> [u32; 2] {
        let layout = LAYOUTS[self.layout];
        let mut words = [DEFAULT; 2];
        for (word, attribute) in words.iter_mut().zip(layout.attributes()) {
            let at = (vertex * layout.stride() + attribute.offset()) as usize;
            *word = bytemuck::pod_read_unaligned(&self.vertices[at..][..4]);
        }
        words
    }
}

struct Modelled {
    mesh: Mesh,
    contents: Contents,
    added: Vec<(Part, Vec<u32>)>,
}

struct Model<'a> {
    gpu: &'a Gpu,
    rng: Rng,
    pool: Pool,
    live: Vec<Modelled>,
    /// Parts that the pool must refuse.
    gone: Vec<Part>,
    budget: Option<u64>,
    /// The bytes of an index in all its copies.
    index_size: u64,
    largest: u32,
    /// How often the pool was full: with holes that would make room, and without.
    fulls: [u32; 2],
}

impl Model<'_> {
    fn random_bytes(&mut self, count: usize) -> Vec<u8> {
        let mut bytes = vec![0; count];
        self.rng.fill(&mut bytes);
        bytes
    }

    fn random_indices(&mut self, count: u32) -> Vec<u32> {
        (0..self.rng.u32(..=count))
            .map(|_| self.rng.u32(..count))
            .collect()
    }

    fn random_contents(&mut self) -> Contents {
        let scale = 1 << self.rng.u8(..12);
        let count = match self.rng.u16(..500) {
            0 => self.largest,
            1..5 => self.rng.u32(..self.largest),
            _ => self.rng.u32(..scale),
        };
        let layout = self.rng.usize(..LAYOUTS.len());
        Contents {
            layout,
            vertices: self.random_bytes((count * LAYOUTS[layout].stride()) as usize),
            indices: self.random_indices(count),
        }
    }

    /// The most that the manual lets some indices cost: a block of padding, and a window for each block.
    fn index_cost(&self, count: usize) -> u64 {
        (count as u64 + 24) * self.index_size * 25 / 24
    }

    /// The same for a mesh, whose rows may leave as many unused at the end of a window.
    fn cost(&self, contents: &Contents) -> u64 {
        let rows = 2 * 16 * u64::from(contents.count() / 64 + 1);
        contents.vertices.len() as u64 + 15 + rows + self.index_cost(contents.drawn_indices().len())
    }

    /// Runs a call that needs at most `cost` bytes, and holds a full pool to its word.
    fn attempt<T>(&mut self, cost: u64, call: impl Fn(&mut Pool) -> Result<T, Error>) -> Option<T> {
        let size = |pool: &Pool| pool.used_bytes() + pool.free_bytes();
        let before = size(&self.pool);
        let error = match call(&mut self.pool) {
            Ok(done) => return Some(done),
            Err(error) => error,
        };
        assert_eq!(
            (error.kind(), size(&self.pool)),
            (ErrorKind::Full, before),
            "{error}"
        );
        let fits = self.pool.used_bytes() + cost <= self.budget.expect("only a budget is reached");
        let advises = error
            .to_string()
            .contains("`Pool::compact` would make room");
        assert!(advises || !fits, "{error}");
        self.fulls[usize::from(!advises)] += 1;
        advises.then(|| {
            self.pool.compact(&self.gpu.queue).unwrap();
            call(&mut self.pool).unwrap()
        })
    }

    /// One random change. An overwrite shows in draws that were recorded earlier, so it is optional.
    fn change(&mut self, target: u64, may_overwrite: bool) {
        let queue = &self.gpu.queue;
        let at = self.rng.usize(..self.live.len().max(1));
        let choice = match self.rng.u16(..1000) {
            _ if self.live.is_empty() => 999,
            500.. if self.pool.used_bytes() > target => 400,
            choice => choice,
        };
        match choice {
            0..2 => {
                self.pool.compact(queue).unwrap();
                assert_eq!(self.pool.free_bytes(), 0);
            }
            2..100 if may_overwrite => {
                let vertices = self.random_bytes(self.live[at].contents.vertices.len());
                let Modelled { mesh, contents, .. } = &mut self.live[at];
                let written = match contents.layout {
                    0 => self
                        .pool
                        .write::<Bytes<4>>(queue, *mesh, bytemuck::cast_slice(&vertices)),
                    1 => {
                        self.pool
                            .write::<Bytes<11>>(queue, *mesh, bytemuck::cast_slice(&vertices))
                    }
                    _ => {
                        self.pool
                            .write::<Bytes<16>>(queue, *mesh, bytemuck::cast_slice(&vertices))
                    }
                };
                written.unwrap();
                contents.vertices = vertices;
            }
            2..200 => {
                let contents = self.random_contents();
                let mesh = self.live[at].mesh;
                let replace = |pool: &mut Pool| pool.replace(queue, mesh, &contents.data());
                if self.attempt(self.cost(&contents), replace).is_some() {
                    self.gone
                        .extend(self.live[at].added.drain(..).map(|it| it.0));
                    self.live[at].contents = contents;
                }
            }
            200..320 => {
                let indices = self.random_indices(self.live[at].contents.count());
                let mesh = self.live[at].mesh;
                let add = |pool: &mut Pool| pool.add_part(queue, mesh, &indices);
                if let Some(part) = self.attempt(self.index_cost(indices.len()), add) {
                    self.live[at].added.push((part, indices));
                }
            }
            320..400 => {
                if !self.live[at].added.is_empty() {
                    let part = self.live[at].added.remove(0).0;
                    self.pool.remove_part(queue, part).unwrap();
                    self.gone.push(part);
                }
            }
            400..500 => {
                let Modelled { mesh, added, .. } = self.live.swap_remove(at);
                self.pool.remove(queue, mesh).unwrap();
                self.gone
                    .extend(added.iter().map(|it| it.0).chain([mesh.into()]));
            }
            _ => {
                let contents = self.random_contents();
                let insert = |pool: &mut Pool| pool.insert_data(queue, &contents.data());
                if let Some(mesh) = self.attempt(self.cost(&contents), insert) {
                    let added = Vec::new();
                    self.live.push(Modelled {
                        mesh,
                        contents,
                        added,
                    });
                }
            }
        }
        assert!(
            self.budget
                .is_none_or(|it| self.pool.used_bytes() + self.pool.free_bytes() <= it)
        );
    }

    /// Every first part, or every added part, with its indices.
    fn parts(&self, are_first: bool) -> Vec<(&Modelled, Part, Vec<u32>)> {
        let mut parts = Vec::new();
        for it in &self.live {
            if are_first {
                parts.push((it, it.mesh.into(), it.contents.drawn_indices()));
            } else {
                parts.extend(
                    it.added
                        .iter()
                        .map(|(part, indices)| (it, *part, indices.clone())),
                );
            }
        }
        parts
    }

    /// What a draw of those parts shows.
    fn expected(&self, are_first: bool) -> Vec<(u32, [u32; 3])> {
        let mut expected = BTreeMap::new();
        for (Modelled { mesh, contents, .. }, _, indices) in self.parts(are_first) {
            let vertices = self.pool.vertices(*mesh).unwrap();
            assert_eq!(vertices.len(), contents.count() as usize);
            for index in indices {
                let [a, b] = contents.words(index);
                let numbers = FIRST_TAG + 8 * mesh.id() + (index << 14);
                expected.insert(vertices.start + index, [a, b, numbers]);
            }
        }
        expected.into_iter().collect()
    }

    fn read_back(&mut self, target: (&Pipeline, u32), bindings: &Bindings, fill: u64) {
        let gpu = self.gpu;
        let shown = |plotted: Vec<(u32, [u32; 4])>| -> Vec<_> {
            plotted
                .into_iter()
                .map(|(at, [a, b, c, _])| (at, [a, b, c]))
                .collect()
        };
        let ids: BTreeSet<_> = self.live.iter().map(|it| it.mesh.id()).collect();
        assert_eq!(ids.len(), self.live.len());
        assert!(
            self.gone
                .drain(..)
                .all(|part| self.pool.indices(part).is_err())
        );

        let added = plot(gpu, target, |recorder| {
            for (_, part, _) in self.parts(false) {
                recorder.draw_part(bindings, part, ..).unwrap();
            }
        });
        assert!(shown(added) == self.expected(false));

        let parts = [self.parts(true), self.parts(false)].concat();
        let ends = parts.iter().map(|it| self.pool.indices(it.1).unwrap().end);
        let end = ends.max().unwrap_or(0);
        let loaded = plot(gpu, target, |it| it.draw(bindings, 0..end, ..).unwrap());
        for (_, part, indices) in &parts {
            let first = self.pool.vertices(*part).unwrap().start;
            let stored = self
                .pool
                .indices(*part)
                .unwrap()
                .map(|at| loaded[at as usize].1[3]);
            assert!(
                stored.eq(indices.iter().map(|index| first + index)),
                "{part:?}"
            );
        }

        // What happens between the recording and the submit does not show.
        let expected = self.expected(true);
        let first = plot(gpu, target, |recorder| {
            recorder.draw_pool(bindings).unwrap();
            for _ in 0..40 {
                self.change(fill, false);
                _ = self.pool.slice();
            }
        });
        assert!(shown(first) == expected);
    }
}

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |text| text.parse().expect("a number"))
}

/// Fills the pool up to a target or its budget, and then churns there.
fn churn(gpu: &Gpu, fetch: Fetch, format: IndexFormat, has_budget: bool) {
    let operations = setting("VERTEX_PULL_CASES", 0).max(2000);
    let largest: u32 = if operations < 100_000 { 8000 } else { 65_535 };
    let target = 160 * u64::from(largest);
    let lines = 48 * largest / WIDTH;

    // The third word has the tag from the `per_mesh` buffer, the mesh's id and the local index.
    let wgsl = pool_rig::plotter(
        lines,
        "fn index(i: u32) -> u32 { return 0; }
        fn local(i: u32) -> u32 { return 0; }",
        "@location(0) a: u32, @location(1) b: u32, @location(2) tag: u32",
        "a, b, tag + 7 * id(i) + (local(i) << 14), index(i)",
    );
    let tags = Layout::single(Format::Uint32).at_location(2).per_mesh();
    let options = pool_rig::options(fetch)
        .defaults("b", DEFAULT)
        .load_indices("index", 0);
    let options = options.load_local_index("local", 0);
    let program = rig::program(gpu, &wgsl, &[Layout::pool(&LAYOUTS), tags], &options);
    let pipeline = rig::points(gpu, &program);

    let budget = has_budget.then_some(target);
    let builder = Pool::builder(&program).index_format(format);
    let mut model = Model {
        gpu,
        rng: Rng::with_seed(setting("VERTEX_PULL_SEED", 1)),
        pool: builder.budget(budget.unwrap_or(u64::MAX)).build().unwrap(),
        live: Vec::new(),
        gone: Vec::new(),
        budget,
        index_size: if format == Uint16 { 2 } else { 4 } << u32::from(fetch == Fetch::Texture),
        largest,
        fulls: [0; 2],
    };
    let tags =
        Vertices::for_slot(&program, &gpu.queue, 1, &rig::words(FIRST_TAG, largest)).unwrap();
    let bindings = program.bind([model.pool.slice(), tags.slice(..)]).unwrap();

    let mut most_used = 0;
    let mut most_held = 0;
    for operation in 1..=operations {
        model.change(target, true);
        most_used = most_used.max(model.pool.used_bytes());
        most_held = most_held.max(model.pool.used_bytes() + model.pool.free_bytes());
        if model.rng.u8(..50) == 0 {
            // The end of a frame.
            _ = model.pool.slice();
            gpu.queue.submit([]);
        }
        if operation % (operations / 4) == 0 {
            model.read_back((&pipeline, lines), &bindings, target);
        }
    }
    let percent = 100 * most_held / most_used;
    println!(
        "{fetch:?}, {format:?}: at most {percent}% of the used bytes, full {:?}",
        model.fulls
    );
    assert!(100 * most_used > 95 * target && percent < 150);
    assert!(!has_budget || model.fulls.iter().all(|&count| count > 0));
}

#[test]
fn a_pool_in_storage_holds_what_the_model_holds() {
    Driver::Vulkan.run(|gpu| {
        churn(gpu, Fetch::Storage, Uint32, false);
        churn(gpu, Fetch::Storage, Uint16, true);
    });
}

#[test]
fn a_pool_in_textures_holds_what_the_model_holds() {
    Driver::Gles30.run(|gpu| {
        churn(gpu, Fetch::Texture, Uint32, true);
        churn(gpu, Fetch::Texture, Uint16, false);
    });
}
