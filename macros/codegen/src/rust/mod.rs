//! Rust output, for the macro and for build scripts.

mod literal;
mod shader;

pub use shader::shader;
