//! The harness of `tests/gpu`, and those of its tests that touch what differs between versions of
//! wgpu: limits and validation, empty slices, and mapping a buffer on a lost device.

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
    pub(crate) mod differential;
    pub(crate) mod exhaustion;
    pub(crate) mod rig;
    pub(crate) mod samples;
    pub(crate) mod versions;
}

pub(crate) use harness::driver::{Driver, Gpu};
pub(crate) use harness::probe;
pub(crate) use tests::*;

pub(crate) const DRIVERS: &[Driver] = &[Driver::Vulkan];

macro_rules! texture_descriptor {
    ($($fields:tt)*) => { wgpu::TextureDescriptor { $($fields)* } };
}
pub(crate) use texture_descriptor;
