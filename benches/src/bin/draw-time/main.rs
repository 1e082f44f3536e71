//! What drawing costs with this crate, beside native fetch and beside code written by hand.
//!
//! | part | measures |
//! |---|---|
//! | `scene` | 10,000 meshes: the time to record them, the device's time and the bytes |
//! | `forest` | the device's time for 20,000 placements of 50 meshes |
//! | `quads` | the device's time for 250,000 quads, instanced and merged |
//! | `mesh` | the device's time for a million vertices, by layout and by way of fetching |
//! | `recording` | the CPU's time to record 10,000 draws |
//! | `frames` | the program's size while it draws 10,000 new bases in each frame |
//! | `placing` | the CPU's time to fill and record placements |
//! | `baked` | a closed mesh's bytes, and the CPU's time to load it from a file's bytes |
//! | `loading` | the CPU's time to pack vertices, insert meshes and make bind groups |
//! | `churn` | the time to insert and remove meshes, by the size of the pool |
//! | `filling` | the time to fill a pool to the device's limit, by that limit |

mod baked;
mod churn;
mod comparison;
mod duels;
mod filling;
mod forest;
mod gpu;
mod loading;
mod mesh;
mod noise;
mod quads;
mod recording;
mod scene;
mod shaders;
mod shifts;

use anyhow::Result;
use benches::Arguments;
use gpu::Gpu;

/// A name, what prints the part's tables, and its rounds unless the command line gives a number.
type Part = (&'static str, fn(&Gpu, usize) -> Result<()>, usize);

const PARTS: [Part; 11] = [
    ("scene", scene::run, 21),
    ("forest", forest::draw, 11),
    ("quads", quads::run, 7),
    ("mesh", mesh::run, 21),
    ("recording", recording::run, 101),
    ("frames", recording::bases::memory, 300),
    ("placing", forest::fill, 101),
    ("baked", baked::run, 11),
    ("loading", loading::run, 11),
    ("churn", churn::run, 5),
    ("filling", filling::run, 3),
];

fn main() -> Result<()> {
    let arguments = Arguments::parse(&PARTS.map(|(name, ..)| name))?;
    // A device for each part, because wgpu's passes cost more once it has had many buffers.
    let open = || Gpu::open(wgpu::Limits::default());
    println!("{}", open()?);
    for (name, run, rounds) in PARTS {
        if arguments.wants(name) {
            run(&open()?, arguments.rounds(rounds))?;
        }
    }
    Ok(())
}
