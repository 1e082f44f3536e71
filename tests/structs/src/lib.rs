//! Random nested WGSL structs, and the layout that the WGSL specification gives them.
//!
//! This crate uses neither naga nor vertex-pull, so tests can hold both to its numbers.

mod layout;
mod random;
mod shader;

pub use layout::{Leaf, Member, Scalar, Space, Struct, Type};
pub use random::Case;
