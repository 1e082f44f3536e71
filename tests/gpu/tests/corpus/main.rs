//! Other people's shaders, unchanged, on a device.

use vertex_pull::wgpu_31 as glue;

#[path = "../glue/differential.rs"]
mod differential;
mod merging;
mod pictures;
mod pipelines;
mod resources;
mod verdicts;
