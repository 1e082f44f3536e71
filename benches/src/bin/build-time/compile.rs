//! `vertex_pull::compile` against the part of it that is naga's, both optimised.

use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use benches::{Samples, Table, interleave};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use vertex_pull::{Format, Layout, Options, VertexLayout as _};

use crate::project::SHADER;

include!("../../../contenders/vertex_types.rs");

const SMALL: &str = concat!(
    include_str!("../../../shaders/output.wgsl"),
    include_str!("../../../shaders/position.wgsl"),
    "@vertex fn vs(v: Vertex) -> Out { return shade(v); }"
);

pub fn run(rounds: usize) -> Result<()> {
    let table = Table::new(
        &format!("`compile`, optimised. Median (quartiles) of {rounds} rounds:"),
        &["shader", "bytes", "naga, µs", "`compile`, µs", "over naga"],
    );
    let shaders: [(_, _, &[Layout<'_>]); 2] = [
        ("the lit mesh", SHADER, &[Vertex::LAYOUT, Instance::LAYOUT]),
        ("position only", SMALL, &[Layout::single(Format::Float32x3)]),
    ];
    for (title, wgsl, layouts) in shaders {
        let naga = || {
            let module = naga::front::wgsl::parse_str(wgsl)?;
            let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
            black_box(validator.validate(&module)?);
            Ok(())
        };
        let ours = || {
            black_box(vertex_pull::compile(wgsl, layouts, &Options::new())?);
            Ok(())
        };
        let contenders: [&dyn Fn() -> Result<()>; 2] = [&naga, &ours];
        let times = interleave(&contenders, rounds, |run| {
            let start = Instant::now();
            run()?;
            Ok(start.elapsed().as_secs_f64() * 1e6)
        })?;
        let [naga, ours] = [0, 1].map(|index| times[index].iter().copied().collect::<Samples>());
        let medians = [&naga, &ours].map(|times| format!("{:.0}", times.median()));
        table.row(&[
            &title,
            &wgsl.len(),
            &medians[0],
            &medians[1],
            &ours.over(&naga),
        ]);
    }
    Ok(())
}
