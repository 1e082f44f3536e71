//! Fifty meshes that are placed 20,000 times.

mod by_hand;
mod ours;
mod trees;

use anyhow::Result;
use benches::Table;
use bytemuck::cast_slice;
use wgpu::BufferUsages;

use crate::comparison::{Comparison, EXACT};
use crate::duels::{Duels, cost};
use crate::gpu::Gpu;
use crate::scene::batch::race;
use crate::scene::meshes::Grid;
use ours::Placed;
use trees::{Forest, Tree, elements};

const PLACEMENTS: u32 = 20_000;

/// The triangles in a cluster, as in the shader written by hand.
const TRIANGLES: u32 = 32;

/// Meshes that fill one cluster, and meshes that fill four.
const GRIDS: [Grid; 2] = [Grid(5, 5), Grid(9, 9)];

/// The device's time.
pub fn draw(gpu: &Gpu, rounds: usize) -> Result<()> {
    let table = Table::new(
        &format!("{PLACEMENTS} placements on the device, in {rounds} rounds:"),
        &[
            "triangles in a mesh",
            "native and instanced, ms",
            "sorted, over that",
            "merged, over that",
            "merged, over a native draw for each",
            "merged, over clusters by hand",
        ],
    );
    for grid in GRIDS {
        let forest = &Forest::new(grid, PLACEMENTS);
        let shuffled = &forest.placements;
        let sorted = &forest.sorted();
        let contenders = [
            ("instanced", by_hand::native(gpu, forest, sorted, true)?),
            ("each", by_hand::native(gpu, forest, shuffled, false)?),
            ("clusters", by_hand::clusters(gpu, forest)),
            ("sorted", Placed::new(gpu, forest, sorted, false)?.batch()),
            ("merged", Placed::new(gpu, forest, shuffled, true)?.batch()),
        ];
        let comparison = Comparison::new(PLACEMENTS as usize, EXACT);
        let times = race(gpu, &contenders, comparison, rounds)?;
        let [instanced, each, clusters, sorted, merged] = [0, 1, 2, 3, 4].map(|n| &times[n].device);
        table.row(&[
            &grid.triangles(),
            &format!("{:.1}", instanced.median()),
            &sorted.over(instanced),
            &merged.over(instanced),
            &merged.over(each),
            &merged.over(clusters),
        ]);
    }
    Ok(())
}

/// The CPU's time. The submit does not count.
pub fn fill(gpu: &Gpu, rounds: usize) -> Result<()> {
    let measure = |work: &dyn Fn() -> Result<Option<wgpu::CommandBuffer>>| {
        gpu.finish([])?;
        Ok(cost(work)?.1)
    };
    let duels = Duels::new("`replace`, over `collect` and `write_buffer`", rounds);
    for count in [PLACEMENTS, 10 * PLACEMENTS] {
        let forest = &Forest::new(GRIDS[0], count);
        let size = u64::from(count) * size_of::<Tree>() as u64;
        let buffer = gpu.empty_buffer(size, BufferUsages::VERTEX);
        for (order, list) in [
            ("sorted", &forest.sorted()),
            ("shuffled", &forest.placements),
        ] {
            let placed = Placed::new(gpu, forest, list, false)?;
            let by_hand = || {
                let trees = elements(&placed.list);
                gpu.queue.write_buffer(&buffer, 0, cast_slice(&trees));
                Ok(None)
            };
            duels.run(
                &format!("of {count} {order} placements"),
                count,
                &|| measure(&|| placed.fill(gpu).map(|()| None)),
                &|| measure(&by_hand),
            )?;
        }
    }

    let caption = "Filling and recording merged placements, over recording a native draw for each";
    let duels = Duels::new(caption, rounds);
    for grid in GRIDS {
        let forest = &Forest::new(grid, PLACEMENTS);
        let placed = Placed::new(gpu, forest, &forest.placements, true)?;
        let native = by_hand::native(gpu, forest, &forest.placements, false)?;
        let ours = || {
            placed.fill(gpu)?;
            gpu.record(|pass| placed.draw(pass)).map(Some)
        };
        duels.run(
            &format!("shuffled placement of {} triangles", grid.triangles()),
            PLACEMENTS,
            &|| measure(&ours),
            &|| measure(&|| gpu.record(&native.draw).map(Some)),
        )?;
    }
    Ok(())
}
