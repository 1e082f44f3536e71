//! What [`pull_shader!`](crate::pull_shader) generates. This module exists only in the documentation.
//!
//! [`mesh`] is the real output of this call:
//!
//! ```text
//! pull_shader!(pub mod mesh = "sample.wgsl", buffers = [struct Vertex, struct Instance(step = instance)]);
//! ```
//!
//! Its submodule for each version of wgpu, such as [`mesh::wgpu_31`], has the types for drawing:
//! [`Buffers`](mesh::wgpu_31::Buffers), [`Group0`](mesh::wgpu_31::Group0) and
//! [`BindGroup0`](mesh::wgpu_31::BindGroup0).
//! [Typed modules](crate::manual::modules) explains them. To see your own modules this way, run
//! `cargo doc --document-private-items`.
//!
//! This is `sample.wgsl`:
//!
//! ```wgsl
#![doc = include_str!("sample.wgsl")]
//! ```

crate::pull_shader!(pub mod mesh = "sample.wgsl", buffers = [struct Vertex, struct Instance(step = instance)]);
