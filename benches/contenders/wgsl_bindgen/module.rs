#[cfg(feature = "wgpu")]
pub use crate::bindings::NAME::*;
