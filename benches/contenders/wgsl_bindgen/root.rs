#[cfg(feature = "wgpu")]
pub mod bindings;
