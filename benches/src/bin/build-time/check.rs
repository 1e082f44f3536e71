//! `cargo check` of a crate with many shaders, once wgpu and all other dependencies are built.
//!
//! What a shader adds is the slope between a crate with one shader and a crate with many.
//! The times are CPU time, which other work on the machine disturbs less than it does the clock.

use std::fmt::Display;

use anyhow::{Result, ensure};
use benches::{Samples, Table, interleave};

use crate::project::{Cost, Project, scratch};

/// Contenders that get the same shaders.
pub struct Comparison {
    /// What a crate has one or many of.
    unit: &'static str,
    many: u16,
    /// Each contender's title and its folder.
    contenders: &'static [(&'static str, &'static str)],
    /// The indices of the contenders that the ratios are taken over.
    bases: &'static [usize],
}

pub const TOOLS: Comparison = Comparison {
    unit: "shader",
    many: 20,
    contenders: &[
        ("a plain `Shader`", "ours"),
        ("a module from the macro", "modules"),
        ("a module from a build script", "script"),
        ("wgsl_to_wgpu", "wgsl_to_wgpu"),
    ],
    bases: &[0, 3],
};

/// With fewer shaders, most of the memory is what rustc takes for any crate.
pub const HUNDRED: Comparison = Comparison { many: 100, ..TOOLS };

pub const PIPELINES: Comparison = Comparison {
    unit: "file",
    many: 12,
    contenders: &[
        ("five modules", "separate"),
        ("one module with five pipelines", "pipelines"),
    ],
    bases: &[0],
};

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

/// One contender's figures after one kind of change.
struct Figures {
    seconds_with_one: Samples,
    seconds_with_many: Samples,
    milliseconds_each: Samples,
    megabytes_with_many: Samples,
}

impl Comparison {
    pub fn run(&self, rounds: usize) -> Result<()> {
        let mut projects = Vec::new();
        for (_, name) in self.contenders {
            for shaders in [1, self.many] {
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

        let table = self.table(rounds);
        for (change, (after, _)) in CHANGES.iter().enumerate() {
            let pairs = costs.chunks(2);
            let all: Vec<_> = pairs.map(|pair| self.figures(pair, change)).collect();
            for (index, (title, _)) in self.contenders.iter().enumerate() {
                let cells = self.cells(index, &all);
                let mut row: Vec<&dyn Display> = vec![after, title];
                row.extend(cells.iter().map(|cell| cell as &dyn Display));
                table.row(&row);
            }
        }
        Ok(())
    }

    /// `pair` has the costs with one shader and with many, each by round and then by change.
    fn figures(&self, pair: &[Vec<Vec<Cost>>], change: usize) -> Figures {
        let [one, many] = [0, 1].map(|size| pair[size].iter().map(move |round| &round[change]));
        let added = one.clone().zip(many.clone());
        Figures {
            seconds_with_one: one.map(|cost| cost.cpu_seconds).collect(),
            seconds_with_many: many.clone().map(|cost| cost.cpu_seconds).collect(),
            milliseconds_each: added
                .map(|(one, many)| {
                    (many.cpu_seconds - one.cpu_seconds) * 1e3 / f64::from(self.many - 1)
                })
                .collect(),
            megabytes_with_many: many.map(|cost| cost.megabytes.into()).collect(),
        }
    }

    fn table(&self, rounds: usize) -> Table {
        let Self { unit, many, .. } = self;
        let over = |&base: &usize| format!("over {}", self.contenders[base].0);
        let mut head = vec![
            "after".to_owned(),
            "tool".to_owned(),
            format!("CPU seconds, 1 {unit}"),
            many.to_string(),
            format!("ms a {unit}"),
        ];
        head.extend(self.bases.iter().map(over));
        head.push(format!("peak MB, {many}"));
        head.extend(self.bases.last().map(over));
        let head: Vec<_> = head.iter().map(String::as_str).collect();
        let caption = format!("`cargo check`. Median (quartiles) of {rounds} rounds:");
        Table::new(&caption, &head)
    }

    /// The figures in the row of the contender `index`.
    fn cells(&self, index: usize, all: &[Figures]) -> Vec<String> {
        let own = &all[index];
        let ratio = |&base: &usize, of: fn(&Figures) -> &Samples| {
            (base != index).then(|| of(own).over(of(&all[base])))
        };
        let mut cells = vec![
            format!("{:.2}", own.seconds_with_one.median()),
            format!("{:.2}", own.seconds_with_many.median()),
            format!("{:.0}", own.milliseconds_each),
        ];
        cells.extend(self.bases.iter().map(|base| {
            let time = ratio(base, |it| &it.milliseconds_each);
            time.map_or_else(String::new, |it| it.to_string())
        }));
        cells.push(format!("{:.0}", own.megabytes_with_many.median()));
        cells.extend(self.bases.last().map(|base| {
            let memory = ratio(base, |it| &it.megabytes_with_many);
            memory.map_or_else(String::new, |it| format!("{:.2}", it.median()))
        }));
        cells
    }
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
