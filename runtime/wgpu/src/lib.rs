//! The wgpu glue of [vertex-pull](https://docs.rs/vertex-pull). Depend on that crate, not on this.
//!
//! `glue` is compiled once for each version of wgpu. The other modules name no wgpu type, and
//! are compiled once. Public types are all in `glue`, so that each version has types of its own.

#![no_std]
#![allow(clippy::duplicate_mod, reason = "the same files, for each wgpu")]
#![cfg(any(feature = "wgpu-29", feature = "wgpu-30", feature = "wgpu-31"))]

extern crate alloc;
#[cfg(feature = "pool")]
extern crate std;

mod buffer_layout;
mod capabilities;
/// The arithmetic and the checks of what a draw takes: byte ranges and rows of parameters.
mod draws {
    pub(crate) mod aliasing;
    pub(crate) mod bases;
    pub(crate) mod merging;
    pub(crate) mod plan;
    pub(crate) mod pool_layout;
    pub(crate) mod ranges;
    pub(crate) mod row_layout;
    pub(crate) mod rows;
    pub(crate) mod serving;
}
/// Where a pool's meshes go, and in what form.
#[cfg(feature = "pool")]
mod pools {
    pub(crate) mod capacity;
    pub(crate) mod contents;
    pub(crate) mod ledger;
    pub(crate) mod parts;
    pub(crate) mod region;
    pub(crate) mod uploads;
}
mod refusal;
// The glue's examples are written for the newest version, and run once.
#[cfg(all(feature = "wgpu-29", not(doctest)))]
#[path = "v29.rs"]
pub mod wgpu_29;
#[cfg(all(feature = "wgpu-30", not(doctest)))]
#[path = "v30.rs"]
pub mod wgpu_30;
#[cfg(feature = "wgpu-31")]
#[path = "v31.rs"]
pub mod wgpu_31;
