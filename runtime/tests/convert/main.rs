//! Conversion on the CPU. Expected values follow from the WebGPU specification and IEEE 754.

#![expect(clippy::float_cmp, reason = "the results are exact")]

mod bytes;
mod formats;
mod packed;
#[cfg(feature = "pool")]
mod stored_meshes;
