//! The wgpu glue on a device: everything that it offers, and every error that it gives.
//!
//! `tests/versions` runs `exhaustion`, `samples` and `versions` against the older versions of wgpu too.

use gpu_tests::Driver;
use vertex_pull::wgpu_31 as glue;

const VERSION: u32 = 31;
const DRIVERS: &[Driver] = &[Driver::Vulkan, Driver::Gles30];

mod accessors;
mod aliasing;
mod allocation;
mod binding;
mod choosing;
mod differential;
mod exhaustion;
mod forest;
mod fragment;
mod gl;
mod groups;
mod halves;
mod indexing;
mod indices;
mod indirect;
mod masks;
mod meshlets;
mod mistakes;
mod needs;
mod newest;
mod parameters;
mod pieces;
mod placements;
mod pool_assets;
mod pool_model;
mod pool_rig;
mod pool_scene;
mod pool_strides;
mod pool_threads;
mod pools;
mod recording;
mod repeats;
mod resources;
mod rig;
mod samples;
mod sequences;
mod serving;
mod slices;
mod typed_data;
mod uploads;
mod versions;
