//! Rust output, for the macro and for build scripts.

pub(crate) mod accessed;
mod expression;
pub(crate) mod layout_spec;
pub(crate) mod literal;
pub(crate) mod module;
pub(crate) mod names;
pub(crate) mod shader;
pub(crate) mod target;
pub(crate) mod type_options;
