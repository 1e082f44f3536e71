//! The wgpu glue of [vertex-pull](https://docs.rs/vertex-pull). Depend on that crate, not on this.
//!
//! `glue` is compiled once for each version of wgpu.

#![no_std]
#![allow(clippy::duplicate_mod, reason = "the same files, for each wgpu")]
#![cfg(any(feature = "wgpu-29", feature = "wgpu-30", feature = "wgpu-31"))]

extern crate alloc;
#[cfg(feature = "pool")]
extern crate std;

mod buffer_layout;
mod error;
mod serial;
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
