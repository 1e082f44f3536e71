//! What [`pull_shader!`](crate::pull_shader) generates. This module exists only in the documentation.
//!
//! [`mesh`] is the real output of this call:
//!
//! ```text
//! pull_shader!(pub mod mesh = "sample.wgsl", buffers = [struct Vertex, struct Instance(step = instance)]);
//! ```
//!
//! Its submodule for each version of wgpu, such as [`mesh::wgpu_31`], has the types for drawing:
//! [`pipeline`](mesh::wgpu_31::pipeline), [`Buffers`](mesh::wgpu_31::Buffers),
//! [`Group0`](mesh::wgpu_31::Group0) and [`BindGroup0`](mesh::wgpu_31::BindGroup0).
//! [Typed modules](crate::manual::modules) explains them. To see your own modules this way, run
//! `cargo doc --document-private-items`.
//!
//! # Names and constants
//!
//! The struct `point_light` becomes `PointLight`, and the member `viewProj` becomes `view_proj`. A keyword
//! becomes raw (`r#in`), or else gets an underscore (`self_`). If two names collide, the one that was
//! already in Rust's case is kept, and the other is numbered (`view_proj_2`, `Overrides2`). Doc comments
//! are copied as plain text, and attributes before `mod` go on the module.
//!
//! [`constants`](mesh::constants) has each `const` that is a number, or a vector, matrix or array of up
//! to 4,096 numbers. An untyped constant is an `i32` or an `f32`, and is left out if it does not fit,
//! so write `0x9E3779B9u` with its suffix.
//!
//! # `sample.wgsl`
//!
//! ```wgsl
#![doc = include_str!("sample.wgsl")]
//! ```

crate::pull_shader!(pub mod mesh = "sample.wgsl", buffers = [struct Vertex, struct Instance(step = instance)]);
