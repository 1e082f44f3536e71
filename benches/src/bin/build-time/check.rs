//! `cargo check` of a crate with many shaders, once wgpu and all other dependencies are built.

use std::fmt::Display;

use anyhow::{Result, ensure};
use benches::{Samples, Table, interleave};

use crate::project::{Cost, Project, scratch};

/// Each contender's title and its folder.
const CONTENDERS: [(&str, &str); 4] = [
    ("vertex-pull", "ours"),
    ("vertex-pull, typed modules", "modules"),
    ("wgsl_to_wgpu", "wgsl_to_wgpu"),
    ("wgsl_bindgen", "wgsl_bindgen"),
];
const SHADERS: [u16; 3] = [1, 10, 100];

/// What comes before a check.
#[derive(Clone, Copy)]
enum Change {
    Clean,
    Shader,
    Rust,
}

const CHANGES: [(&str, Change); 3] = [
    ("editing a shader", Change::Shader),
    ("editing Rust", Change::Rust),
    ("`cargo clean -p`", Change::Clean),
];

pub fn run(rounds: usize) -> Result<()> {
    let mut projects = Vec::new();
    for (_, name) in CONTENDERS {
        for shaders in SHADERS {
            let project = Project::new(name, shaders)?;
            let log = check(&project, Change::Rust)?.log;
            ensure!(
                !log.contains("constant evaluation is taking a long time"),
                "{name} with {shaders} shaders:\n{log}"
            );
            projects.push(project);
        }
    }
    let costs = interleave(&projects, rounds, |project| {
        let costs = CHANGES.iter().map(|&(_, change)| check(project, change));
        costs.collect::<Result<Vec<_>>>()
    })?;

    let table = Table::new(
        &format!("`cargo check`, in seconds. Median (quartiles) of {rounds} rounds:"),
        &[
            "after",
            "tool",
            "1 shader",
            "10",
            "100",
            "ms a shader, 1 to 10",
            "10 to 100",
            "peak MB, 1",
            "100",
        ],
    );
    for (change, (after, _)) in CHANGES.iter().enumerate() {
        for ((title, _), costs) in CONTENDERS.iter().zip(costs.chunks(SHADERS.len())) {
            let of = |size: usize| costs[size].iter().map(move |round| &round[change]);
            let seconds = [0, 1, 2].map(|size| of(size).map(|c| c.seconds).collect::<Samples>());
            let slopes = [0, 1].map(|size| {
                let added = seconds[size + 1].median() - seconds[size].median();
                let slope = added / f64::from(SHADERS[size + 1] - SHADERS[size]);
                format!("{:.0}", slope * 1e3)
            });
            let peaks = [0, 2].map(|size| of(size).fold(0, |peak, c| c.megabytes.max(peak)));
            let mut cells: Vec<&dyn Display> = vec![after, title];
            cells.extend(seconds.iter().map(|cell| cell as &dyn Display));
            cells.extend([&slopes[0] as &dyn Display, &slopes[1], &peaks[0], &peaks[1]]);
            table.row(&cells);
        }
    }
    Ok(())
}

fn check(project: &Project, change: Change) -> Result<Cost> {
    let target = scratch("warm");
    match change {
        Change::Clean => drop(project.cargo(&["clean", "--package", project.name()], &target)?),
        Change::Shader => project.edit_shader()?,
        Change::Rust => project.edit_rust()?,
    }
    let cost = project.cargo(&["check", "--offline", "--features=wgpu"], &target)?;
    ensure!(cost.log.contains(project.name()), "cargo saw no change");
    Ok(cost)
}
