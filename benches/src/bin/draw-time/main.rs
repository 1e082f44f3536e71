//! What a draw costs when it pulls its vertices.
//!
//! | part | measures |
//! |---|---|
//! | `device` | the device's time for a million vertices, by mesh and by way of fetching |
//! | `cpu` | the CPU's time to record 10,000 draws |

mod contenders;
mod gpu;
mod meshes;
mod recording;
mod tint;
mod vertex_stage;

use anyhow::Result;
use benches::Arguments;

fn main() -> Result<()> {
    let arguments = Arguments::parse(&["device", "cpu"])?;
    let gpu = gpu::Gpu::open()?;
    println!("{gpu}");
    if arguments.wants("device") {
        vertex_stage::run(&gpu, arguments.rounds(41))?;
    }
    if arguments.wants("cpu") {
        recording::run(&gpu, arguments.rounds(101))?;
    }
    Ok(())
}
