//! What vertex-pull adds to a build, beside its peers and two floors.
//!
//! | part | measures |
//! |---|---|
//! | `cold` | a build from nothing, and the number of crates |
//! | `check` | `cargo check` with 1 and 100 shaders |
//! | `pipelines` | `cargo check` of one module with five pipelines, against five modules |
//! | `compile` | `vertex_pull::compile` against naga's parsing and validation |
//! | `binary` | what a release binary holds; it fails if that is more than the shader |

mod binary;
mod check;
mod cold;
mod compile;
mod project;

use anyhow::Result;
use benches::Arguments;

fn main() -> Result<()> {
    let arguments = Arguments::parse(&["cold", "check", "pipelines", "compile", "binary"])?;
    if arguments.wants("cold") {
        cold::run(arguments.rounds(3))?;
    }
    if arguments.wants("check") {
        check::TOOLS.run(arguments.rounds(3))?;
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
