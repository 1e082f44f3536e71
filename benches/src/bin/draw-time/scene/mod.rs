//! Ten thousand different meshes, drawn in each way that a renderer could.

mod batch;
mod by_hand;
pub mod meshes;
mod native;
mod ours;

use anyhow::Result;
use benches::{Samples, Table, interleave, timed};

use crate::comparison::{Comparison, EXACT};
use crate::gpu::Gpu;
use batch::Batch;
use meshes::{Grid, Mesh};
use ours::Draws;

const MESHES: u16 = 10_000;

/// The most vertices in one pool or buffer. More of 48 bytes would not fit a storage binding.
const BATCH: usize = 2_500_000;

/// How far packing into 12 bytes may move a channel. A tangent turns by up to 0.008 radians.
const PACKED: f32 = 0.012;

/// The columns of the tables. Contenders after these are pools written by hand.
const WAYS: [&str; 4] = [
    "native, a buffer per mesh",
    "native, a buffer per layout",
    "ours, a draw per mesh",
    "ours, one draw",
];

/// What one contender took for one scene.
struct Cost {
    name: &'static str,
    recording: Samples,
    device: Samples,
    bytes: u64,
}

/// A row of each table: the costs of the [`WAYS`], and of the fastest pool written by hand.
struct Row {
    title: String,
    costs: Vec<Cost>,
}

pub fn run(gpu: &Gpu, rounds: usize) -> Result<()> {
    let mut rows = Vec::new();
    for layouts in [1, 3] {
        for grid in [Grid(5, 5), Grid(10, 10), Grid(40, 25)] {
            // A round of the largest scene takes ten times as long.
            let rounds = if grid.vertices() > 100 {
                rounds.div_ceil(5)
            } else {
                rounds
            };
            rows.push(Row {
                title: format!("{layouts} × {}", grid.vertices()),
                costs: measure(gpu, grid, layouts, rounds)?,
            });
        }
    }
    print_ratios(&rows, rounds);
    print_costs(&rows);
    Ok(())
}

fn measure(gpu: &Gpu, grid: Grid, layouts: usize, rounds: usize) -> Result<Vec<Cost>> {
    let meshes: Vec<_> = (0..MESHES)
        .map(|number| Mesh::new(number, grid, layouts))
        .collect();
    let upload = |upload: &dyn Fn(&[Mesh]) -> Result<Batch>| {
        let batches = meshes
            .chunks(BATCH / usize::from(grid.vertices()))
            .map(upload);
        batches.collect::<Result<Vec<_>>>().map(Batch::join)
    };
    // With one layout, native fetch reads floats and the pools read the same packed into 12 bytes.
    let is_packed = layouts == 1;
    let ways = [
        upload(&|meshes| native::buffer_per_mesh(gpu, meshes))?,
        upload(&|meshes| native::buffer_per_layout(gpu, meshes))?,
        upload(&|meshes| ours::pool(gpu, meshes, Draws::PerMesh, is_packed))?,
        upload(&|meshes| ours::pool(gpu, meshes, Draws::One, is_packed))?,
    ];
    let mut contenders: Vec<_> = WAYS.into_iter().zip(ways).collect();
    let entry_points: &[_] = if is_packed {
        &["rocks"]
    } else {
        &["switch", "hoisted", "shared"]
    };
    for &name in entry_points {
        contenders.push((
            name,
            upload(&|meshes| Ok(by_hand::pool(gpu, meshes, name, is_packed)))?,
        ));
    }

    let mut comparison = Comparison::new(MESHES.into(), if is_packed { PACKED } else { EXACT });
    for (name, batch) in &contenders {
        comparison.check(gpu, name, &batch.draw)?;
    }
    let results = interleave(&contenders, rounds, |(_, batch)| {
        let (commands, recording) = timed(|| gpu.record(&batch.draw));
        Ok([recording, gpu.run(commands)?])
    })?;
    let costs = contenders
        .iter()
        .zip(results)
        .map(|((name, batch), times)| Cost {
            name,
            recording: times.iter().map(|time| time[0]).collect(),
            device: times.iter().map(|time| time[1]).collect(),
            bytes: batch.bytes,
        });
    let mut costs: Vec<_> = costs.collect();
    let native = costs[0].device.clone();
    let time = |cost: &Cost| cost.device.over(&native).median();
    costs[WAYS.len()..].sort_by(|a, b| time(a).total_cmp(&time(b)));
    costs.truncate(WAYS.len() + 1);
    Ok(costs)
}

fn print_ratios(rows: &[Row], rounds: usize) {
    let table = Table::new(
        &format!(
            "{MESHES} meshes. The time of our one draw over the others', in {rounds} rounds, or a fifth \
             as many for the largest meshes:"
        ),
        &[
            "layouts × vertices",
            "over a buffer per mesh",
            "over a buffer per layout",
            "over the pool by hand",
            "best by hand",
            "recording, over a buffer per mesh",
        ],
    );
    for Row { title, costs } in rows {
        let [per_mesh, per_layout, _, ours, by_hand] = &costs[..] else {
            unreachable!("`measure` gives five")
        };
        table.row(&[
            title,
            &ours.device.over(&per_mesh.device),
            &ours.device.over(&per_layout.device),
            &ours.device.over(&by_hand.device),
            &by_hand.name,
            &format!("{:.3}", ours.recording.over(&per_mesh.recording).median()),
        ]);
    }
}

fn print_costs(rows: &[Row]) {
    let head = [&["layouts × vertices"], &WAYS[..], &["the pool by hand"]].concat();
    let table = Table::new(
        "Milliseconds to record + milliseconds on the device, and megabytes:",
        &head,
    );
    for Row { title, costs } in rows {
        let cells = costs.iter().map(|cost| {
            #[expect(clippy::cast_precision_loss, reason = "it is rounded anyway")]
            let megabytes = cost.bytes as f64 / 1e6;
            let [recording, device] = [&cost.recording, &cost.device].map(Samples::median);
            format!("{recording:.2} + {device:.1}, {megabytes:.0} MB")
        });
        let cells: Vec<_> = cells.collect();
        table.row(&[title, &cells[0], &cells[1], &cells[2], &cells[3], &cells[4]]);
    }
}
