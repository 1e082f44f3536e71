//! A pool is read in texels, and a vertex may start at any word of one.

use vertex_pull::{Attribute, Fetch, Format, Layout, MeshData, StepMode};

use crate::glue::Pool;
use crate::{pool_rig, rig};

/// The strides of a pool's layouts, in words. Where several are no multiple of 4, they share loads.
const POOLS: [&[u32]; 6] = [&[3], &[7], &[4, 10], &[1, 2], &[3, 5, 12], &[6, 8, 9, 11]];

/// Enough for a vertex to start at each word of a texel.
const VERTICES: u32 = 5;

/// Three words of a vertex of so many words.
const PICKS: [fn(u32) -> [u32; 3]; 3] = [
    |words| [0, words / 2, words - 1],
    |words| [words - 1; 3],
    |words| [3 % words, 4 % words, 5 % words],
];

#[test]
fn every_word_is_found_whatever_the_strides() {
    let inputs = "@location(0) a: u32, @location(1) b: u32, @location(2) c: u32";
    let wgsl = pool_rig::plotter(1, "", inputs, "a, b, c, 0");
    rig::everywhere(|gpu, fetch| {
        let pools = POOLS.iter().filter(|_| fetch != Fetch::Native);
        for (&strides, pick) in pools.flat_map(|it| PICKS.map(|pick| (it, pick))) {
            let attributes = |&words: &u32| -> Vec<_> {
                let attribute = |(at, word)| Attribute::new(at, Format::Uint32, 4 * word);
                (0..).zip(pick(words)).map(attribute).collect()
            };
            let attributes: Vec<_> = strides.iter().map(attributes).collect();
            let layouts = strides.iter().zip(&attributes);
            let layouts = layouts.map(|(words, it)| Layout::new(4 * words, StepMode::Vertex, it));
            let layouts: Vec<_> = layouts.collect();
            let options = pool_rig::options(fetch);
            let program = rig::program(gpu, &wgsl, &[Layout::pool(&layouts)], &options);

            let mut pool = Pool::new(&program, 0).unwrap();
            let mut expected = Vec::new();
            for (layout, &words) in layouts.iter().zip(strides) {
                let first = 1000 * words;
                let stored = rig::words(first, VERTICES * words);
                let data = MeshData::from_encoded(layout, bytemuck::cast_slice(&stored), &[], &[]);
                pool.insert_data(&gpu.queue, &data.unwrap()).unwrap();
                expected.extend((0..VERTICES).map(|vertex| {
                    let [a, b, c] = pick(words).map(|word| first + vertex * words + word);
                    [a, b, c, 0]
                }));
            }
            let bindings = program.bind([pool.slice()]).unwrap();
            let pipeline = rig::points(gpu, &program);
            let seen = pool_rig::plot(gpu, (&pipeline, 1), |it| it.draw_pool(&bindings).unwrap());
            let seen: Vec<_> = seen.into_iter().map(|it| it.1).collect();
            assert_eq!(seen, expected, "{strides:?}");
        }
    });
}
