//! The harness and the glue's tests of `tests/gpu`, for whichever `wgpu` and `glue` the crate has.

#![allow(
    dead_code,
    unreachable_pub,
    reason = "the harness is a library, and serves other tests too"
)]

#[path = "../../../gpu/src"]
mod harness {
    pub(crate) mod driver;
    pub mod probe;
    mod work;
}

#[path = "../../../gpu/tests/glue"]
mod tests {
    pub(crate) mod accessors;
    pub(crate) mod aliasing;
    pub(crate) mod binding;
    pub(crate) mod caching;
    pub(crate) mod choosing;
    pub(crate) mod differential;
    pub(crate) mod exhaustion;
    pub(crate) mod fragment;
    pub(crate) mod groups;
    pub(crate) mod indexing;
    pub(crate) mod meshlets;
    pub(crate) mod needs;
    pub(crate) mod pieces;
    pub(crate) mod pool_threads;
    pub(crate) mod pools;
    pub(crate) mod resources;
    pub(crate) mod rig;
    pub(crate) mod rows;
    pub(crate) mod samples;
    pub(crate) mod serving;
    pub(crate) mod slices;
    pub(crate) mod typed_data;
    pub(crate) mod uploads;
}

pub(crate) use harness::driver::{Driver, Gpu};
pub(crate) use harness::probe;
pub(crate) use tests::*;

pub(crate) const DRIVERS: &[Driver] = &[Driver::Vulkan];

macro_rules! texture_descriptor {
    ($($fields:tt)*) => { wgpu::TextureDescriptor { $($fields)* } };
}
pub(crate) use texture_descriptor;
