#[cfg(feature = "wgpu")]
include!(concat!(env!("OUT_DIR"), "/NAME.rs"));
