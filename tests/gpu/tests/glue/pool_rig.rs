//! What the tests of pools share: meshes of words, and a shader that shows which vertices were drawn.

use gpu_tests::Gpu;
use gpu_tests::probe::{self, UNSEEN};
use vertex_pull::{Fetch, Format, Layout, MeshData, Options};
use wgpu::IndexFormat::{self, Uint16, Uint32};

use crate::glue::{Pipeline, Program};
use crate::rig::{self, OnPass, SEEN};

pub(crate) const WORD: Layout = Layout::single(Format::Uint32);

/// The width of a target that has a texel for each vertex index.
pub(crate) const WIDTH: u32 = 2048;

/// Runs `test` for every fetch that can read a pool, with both widths of indices.
pub(crate) fn everywhere(test: impl Fn(&Gpu, Fetch, IndexFormat)) {
    rig::everywhere(|gpu, fetch| {
        for format in [Uint32, Uint16]
            .into_iter()
            .filter(|_| fetch != Fetch::Native)
        {
            println!("{format:?}");
            test(gpu, fetch, format);
        }
    });
}

/// A mesh of `count` words that count up from `first`.
pub(crate) fn words(first: u32, count: u32, indices: &[u32]) -> MeshData {
    let words = rig::words(first, count);
    MeshData::from_encoded(&WORD, bytemuck::cast_slice(&words), &[], indices).unwrap()
}

/// A shader whose vertex `i` reports `bits` in texel `i` of a target of `lines` lines.
pub(crate) fn plotter(lines: u32, declarations: &str, inputs: &str, bits: &str) -> String {
    format!(
        "{SEEN}
        fn id(i: u32) -> u32 {{ return 0; }}
        {declarations}
        @vertex fn vs(@builtin(vertex_index) i: u32, {inputs}) -> Seen {{
            let at = (vec2f(vec2(i % {WIDTH}, i / {WIDTH})) + 0.5) / vec2f({WIDTH}, {lines});
            return Seen(vec4(2 * at.x - 1, 1 - 2 * at.y, 0, 1), vec4({bits}));
        }}
        @fragment fn fs(seen: Seen) -> @location(0) vec4u {{ return seen.bits; }}"
    )
}

/// The options of a [`plotter`], which reads the pool's own vertex indices.
pub(crate) fn options(fetch: Fetch) -> Options {
    rig::options(fetch).load_mesh_id("id", 0)
}

/// The vertices that `draw` draws with a [`plotter`], each with what it reports.
pub(crate) fn plot(
    gpu: &Gpu,
    (pipeline, lines): (&Pipeline, u32),
    draw: impl FnOnce(&mut OnPass<'_, '_, '_>),
) -> Vec<(u32, [u32; 4])> {
    let texels = probe::capture(gpu, [WIDTH, lines], |pass| {
        draw(&mut pipeline.begin(pass, ()));
    });
    (0..).zip(texels).filter(|it| it.1 != [UNSEEN; 4]).collect()
}

/// A pool's program for meshes of [`words`], which draws points.
pub(crate) struct Points<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) program: Program,
    pipeline: Pipeline,
    lines: u32,
}

impl<'a> Points<'a> {
    /// It sees the vertex indices below `end`.
    pub(crate) fn new(gpu: &'a Gpu, fetch: Fetch, end: u32) -> Self {
        let lines = end.div_ceil(WIDTH);
        let wgsl = plotter(lines, "", "@location(0) word: u32", "word");
        let program = rig::program(gpu, &wgsl, &[Layout::pool(&[WORD])], &options(fetch));
        Self {
            gpu,
            pipeline: rig::points(gpu, &program),
            program,
            lines,
        }
    }

    /// The words of the vertices that `draw` draws, sorted.
    pub(crate) fn seen(&self, draw: impl FnOnce(&mut OnPass<'_, '_, '_>)) -> Vec<u32> {
        let plotted = plot(self.gpu, (&self.pipeline, self.lines), draw);
        let mut words: Vec<_> = plotted.into_iter().map(|it| it.1[0]).collect();
        words.sort_unstable();
        words
    }
}
