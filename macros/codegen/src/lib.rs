//! The WGSL analysis and transforms of [vertex-pull](https://docs.rs/vertex-pull).
