//! Ten thousand different meshes, drawn in each way that a renderer could.

pub mod batch;
mod by_hand;
pub mod meshes;
mod native;
mod ours;

use std::fmt::Display;

use anyhow::Result;
use benches::Table;
use wgpu::IndexFormat::{Uint16, Uint32};

use crate::comparison::{Comparison, EXACT};
use crate::gpu::Gpu;
use batch::{Times, race};
use meshes::{Grid, Mesh};
use ours::Draws;

const MESHES: u16 = 10_000;

/// The number of layouts, and the size of a mesh.
const SCENES: [(usize, Grid); 3] = [(3, Grid(5, 5)), (3, Grid(10, 10)), (1, Grid(10, 10))];

/// How far packing into 12 bytes may move a channel. A tangent turns by up to 0.008 radians.
const PACKED: f32 = 0.012;

/// The columns of the tables. Contenders after these are pools written by hand.
const WAYS: [&str; 5] = [
    "native, a buffer per mesh",
    "native, a buffer per layout",
    "`draw_part` of each",
    "`draw_pool`",
    "`draw_pool`, 32-bit indices",
];

/// A row of each table: the times of the [`WAYS`], and of the fastest pool written by hand.
struct Row {
    title: String,
    times: Vec<Times>,
}

pub fn run(gpu: &Gpu, rounds: usize) -> Result<()> {
    let mut rows = Vec::new();
    for (layouts, grid) in SCENES {
        rows.push(Row {
            title: format!("{layouts} × {}", grid.vertices()),
            times: measure(gpu, grid, layouts, rounds)?,
        });
    }
    print_ratios(&rows, rounds);
    print_times(&rows);
    Ok(())
}

fn measure(gpu: &Gpu, grid: Grid, layouts: usize, rounds: usize) -> Result<Vec<Times>> {
    let meshes: Vec<_> = (0..MESHES)
        .map(|number| Mesh::new(number, grid, layouts))
        .collect();
    // With one layout, native fetch reads floats and the pools read the same packed into 12 bytes.
    let is_packed = layouts == 1;
    let ways = [
        native::buffer_per_mesh(gpu, &meshes)?,
        native::buffer_per_layout(gpu, &meshes)?,
        ours::pool(gpu, &meshes, Draws::PerMesh, Uint16, is_packed)?,
        ours::pool(gpu, &meshes, Draws::One, Uint16, is_packed)?,
        ours::pool(gpu, &meshes, Draws::One, Uint32, is_packed)?,
    ];
    let mut contenders: Vec<_> = WAYS.into_iter().zip(ways).collect();
    let entry_points: &[_] = if is_packed {
        &["rocks"]
    } else {
        &["switch", "hoisted", "shared"]
    };
    for &name in entry_points {
        contenders.push((name, by_hand::pool(gpu, &meshes, name, is_packed)));
    }

    let comparison = Comparison::new(MESHES.into(), if is_packed { PACKED } else { EXACT });
    let mut times = race(gpu, &contenders, comparison, rounds)?;
    let native = times[0].device.clone();
    let ratio = |times: &Times| times.device.over(&native).median();
    times[WAYS.len()..].sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    times.truncate(WAYS.len() + 1);
    Ok(times)
}

fn print_ratios(rows: &[Row], rounds: usize) {
    let table = Table::new(
        &format!("{MESHES} meshes. The time of `draw_pool` over the others', in {rounds} rounds:"),
        &[
            "layouts × vertices",
            "over a buffer per mesh",
            "over a buffer per layout",
            "over the pool by hand",
            "best by hand",
            "over 32-bit indices",
            "recording, over a buffer per mesh",
        ],
    );
    for Row { title, times } in rows {
        let [per_mesh, per_layout, _, ours, wide, by_hand] = &times[..] else {
            unreachable!("`measure` gives six")
        };
        table.row(&[
            title,
            &ours.device.over(&per_mesh.device),
            &ours.device.over(&per_layout.device),
            &ours.device.over(&by_hand.device),
            &by_hand.name,
            &ours.device.over(&wide.device),
            &format!("{:.3}", ours.recording.over(&per_mesh.recording).median()),
        ]);
    }
}

fn print_times(rows: &[Row]) {
    let head = [&["layouts × vertices"], &WAYS[..], &["the pool by hand"]].concat();
    let table = Table::new(
        "Milliseconds to record + milliseconds on the device, and megabytes:",
        &head,
    );
    for Row { title, times } in rows {
        let cells: Vec<_> = times.iter().map(Times::cell).collect();
        let mut row: Vec<&dyn Display> = vec![title];
        row.extend(cells.iter().map(|cell| cell as &dyn Display));
        table.row(&row);
    }
}
