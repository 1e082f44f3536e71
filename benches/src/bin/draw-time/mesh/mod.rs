//! The device's time for each mesh and each way to fetch it.

mod contenders;
mod meshes;

use anyhow::Result;
use benches::{Samples, Table, interleave};

use crate::comparison::{Comparison, EXACT};
use crate::gpu::Gpu;
use contenders::{Contender, Way};
use meshes::COVERED;

/// The times of one mesh, in milliseconds.
struct Times {
    native: Samples,
    tint: Samples,
    ours: Samples,
    /// The fastest of those written by hand, and its name.
    by_hand: (Samples, &'static str),
}

pub fn run(gpu: &Gpu, rounds: usize) -> Result<()> {
    let meshes = meshes::all();
    let mut contenders = Vec::new();
    for mesh in &meshes {
        let of_mesh = contenders::all(gpu, mesh)?;
        check(gpu, &of_mesh, &index_buffer(gpu, &mesh.indices.checked))?;
        let indices = index_buffer(gpu, &mesh.indices.timed);
        contenders.extend(of_mesh.into_iter().map(|it| (it, indices.clone())));
    }
    let results = interleave(&contenders, rounds, |(contender, indices)| {
        draw(gpu, contender, indices)
    })?;
    let times = meshes.each_ref().map(|mesh| {
        let all = contenders.iter().map(|(it, _)| it).zip(&results);
        let of_mesh = all.filter(|(contender, _)| contender.mesh.folder == mesh.folder);
        Times::new(of_mesh.map(|(c, times)| (&c.way, times.iter().copied().collect())))
    });

    let table = Table::new(
        &format!("One mesh of a million vertices, in {rounds} rounds:"),
        &[
            "mesh",
            "native, ms",
            "Tint's way / native",
            "by hand / native",
            "ours / native",
            "ours / Tint's way",
            "ours / by hand",
            "best by hand",
        ],
    );
    for (mesh, times) in meshes.iter().zip(&times) {
        let Times {
            native,
            tint,
            ours,
            by_hand: (by_hand, best),
        } = times;
        table.row(&[
            &mesh.title,
            &format!("{:.2}", native.median()),
            &tint.over(native),
            &by_hand.over(native),
            &ours.over(native),
            &ours.over(tint),
            &ours.over(by_hand),
            best,
        ]);
    }
    let mean = |ratio: fn(&Times) -> Samples| {
        let product: f64 = times.iter().map(|times| ratio(times).median()).product();
        format!("{:.2}", product.powf(1.0 / 5.0))
    };
    table.row(&[
        &"geometric mean",
        &"",
        &mean(|t| t.tint.over(&t.native)),
        &mean(|t| t.by_hand.0.over(&t.native)),
        &mean(|t| t.ours.over(&t.native)),
        &mean(|t| t.ours.over(&t.tint)),
        &mean(|t| t.ours.over(&t.by_hand.0)),
    ]);
    let [floats, packed, ..] = &times;
    let ratio = packed.ours.over(&floats.native);
    println!("\nPacked and pulled / 64-byte floats fetched natively: {ratio}");
    Ok(())
}

impl Times {
    fn new<'w>(ways: impl Iterator<Item = (&'w Way, Samples)>) -> Self {
        let ways: Vec<_> = ways.collect();
        let of = |wanted: Way| {
            let found = ways.iter().find(|(way, _)| **way == wanted);
            found.expect("every mesh is drawn every way").1.clone()
        };
        let native = of(Way::Native);
        let by_hand = ways.iter().filter_map(|(way, times)| match way {
            Way::ByHand(name) => Some((times.clone(), *name)),
            _ => None,
        });
        let cost = |(times, _): &(Samples, &str)| times.over(&native).median();
        let by_hand = by_hand.min_by(|a, b| cost(a).total_cmp(&cost(b)));
        Self {
            by_hand: by_hand.expect("every mesh has a shader written by hand"),
            tint: of(Way::Tint),
            ours: of(Way::Ours),
            native,
        }
    }
}

fn index_buffer(gpu: &Gpu, indices: &[u32]) -> wgpu::Buffer {
    gpu.buffer(bytemuck::cast_slice(indices), wgpu::BufferUsages::INDEX)
}

fn draw(gpu: &Gpu, contender: &Contender<'_>, indices: &wgpu::Buffer) -> Result<f64> {
    gpu.run(gpu.record(|pass| contender.draw(pass, indices))?)
}

fn check(gpu: &Gpu, contenders: &[Contender<'_>], indices: &wgpu::Buffer) -> Result<()> {
    let mut comparison = Comparison::new(COVERED, EXACT);
    contenders
        .iter()
        .try_for_each(|contender @ Contender { mesh, way, .. }| {
            let name = format!("{}: {way:?}", mesh.title);
            comparison.check(gpu, &name, |pass| contender.draw(pass, indices))
        })
}
