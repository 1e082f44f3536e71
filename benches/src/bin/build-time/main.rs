//! What vertex-pull adds to a build, beside `wgsl_to_wgpu` and two floors.
//!
//! | part | measures |
//! |---|---|
//! | `cold` | a build from nothing, and the number of crates |
//! | `check` | `cargo check` with 1 and 20 shaders |
//! | `hundred` | the same with 100 shaders, for the memory |
//! | `pipelines` | `cargo check` of one module with five pipelines, against five modules |
//! | `compile` | `vertex_pull::compile` against naga's parsing and validation |
//! | `binary` | what a release binary holds; it fails if that is more than the shader |

#![allow(
    unexpected_cfgs,
    reason = "the contenders' vertices ask for their feature `wgpu`"
)]

mod binary;
mod check;
mod cold;
mod compile;
mod project;

use anyhow::Result;
use benches::Arguments;

fn main() -> Result<()> {
    let parts = ["cold", "check", "hundred", "pipelines", "compile", "binary"];
    let arguments = Arguments::parse(&parts)?;
    if arguments.wants("cold") {
        cold::run(arguments.rounds(3))?;
    }
    if arguments.wants("check") {
        check::TOOLS.run(arguments.rounds(5))?;
    }
    if arguments.wants("hundred") {
        check::HUNDRED.run(arguments.rounds(1))?;
    }
    if arguments.wants("pipelines") {
        check::PIPELINES.run(arguments.rounds(3))?;
    }
    if arguments.wants("compile") {
        compile::run(arguments.rounds(1001))?;
    }
    if arguments.wants("binary") {
        binary::run()?;
    }
    Ok(())
}
