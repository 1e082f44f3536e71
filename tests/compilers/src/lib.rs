//! Other compilers, for tests. A missing tool fails the test; nothing is skipped.

#![expect(clippy::missing_panics_doc, reason = "a panic is how a test fails")]

mod dawn;
mod scratch;
mod tools;
mod writers;

pub use dawn::Dawn;
pub use tools::{glslang, tint};
pub use writers::{Translator, Writer};

/// Nothing, or what a compiler has against a shader.
pub type Verdict = Result<(), String>;
