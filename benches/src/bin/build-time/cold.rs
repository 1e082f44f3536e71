//! `cargo build` of a crate with one shader, into an empty target folder.
//!
//! wgpu is left out. It would be most of every figure, and a renderer builds it anyway.

use std::fs;

use anyhow::Result;
use benches::{Samples, Table, interleave};

use crate::project::{Cost, Project, scratch};

/// Each contender's title, its folder, and the index of its floor.
const CONTENDERS: [(&str, &str, usize); 5] = [
    ("floor: naga and syn", "floor", 0),
    ("vertex-pull", "ours", 0),
    ("wgsl_to_wgpu", "wgsl_to_wgpu", 0),
    ("floor: syn", "syn", 3),
    ("vertex-pull, the derive alone", "derive", 3),
];

pub fn run(rounds: usize) -> Result<()> {
    let projects = CONTENDERS.iter().map(|(_, name, _)| Project::new(name, 1));
    let projects = projects.collect::<Result<Vec<_>>>()?;
    let crates = projects.iter().map(Project::crates);
    let crates = crates.collect::<Result<Vec<_>>>()?;
    let target = scratch("cold");
    let costs = interleave(&projects, rounds, |project| {
        if target.exists() {
            fs::remove_dir_all(&target)?;
        }
        project.cargo(&["build", "--offline"], &target)
    })?;

    let table = Table::new(
        &format!("Cold `cargo build`, without wgpu. Median (quartiles) of {rounds} rounds:"),
        &[
            "tool",
            "crates",
            "seconds",
            "over its floor",
            "CPU seconds",
            "over its floor",
        ],
    );
    for (index, (title, _, floor)) in CONTENDERS.into_iter().enumerate() {
        let of = |measure: fn(&Cost) -> f64| {
            let [own, floor] =
                [index, floor].map(|i| costs[i].iter().map(measure).collect::<Samples>());
            (format!("{:.1}", own.median()), own.over(&floor))
        };
        let wall = of(|cost| cost.seconds);
        let cpu = of(|cost| cost.cpu_seconds);
        table.row(&[&title, &crates[index], &wall.0, &wall.1, &cpu.0, &cpu.1]);
    }
    Ok(())
}
