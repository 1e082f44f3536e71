//! The WGSL analysis and transforms of [vertex-pull](https://docs.rs/vertex-pull). Depend on that
//! crate, not on this one: any release may change what is here.
//!
//! The macro, build scripts and `compile` all go the same way, and differ only in who runs the link:
//!
//! ```text
//! Source ──► Analysis ──► Pipeline ──► Template ──► Rust that links in a constant, or `compile`
//! ```
//!
//! naga validates and analyses, but never prints: its writer renames identifiers and drops comments.
//! The transforms edit the user's text instead, and keep every line where it was.

#![allow(
    clippy::missing_errors_doc,
    reason = "every `Error` here is a fault in the user's input, and says which"
)]

mod analysis;
#[cfg(feature = "build")]
pub mod build;
#[cfg(feature = "compile")]
mod compile;
mod error;
mod fallback;
#[cfg(any(feature = "build", feature = "compile"))]
mod options;
mod pipeline;
mod reflect;
#[cfg(feature = "rust")]
mod rust;
mod settings;
mod source;
mod template;
mod text;
mod transform;

#[cfg(feature = "compile")]
pub use compile::{Compiled, compile};
pub use error::Error;
#[cfg(any(feature = "build", feature = "compile"))]
pub use options::Options;

use analysis::Analysis;
use pipeline::Pipeline;
use settings::{Adjustment, Fragment, Settings};
use source::Source;

/// What the macros use. Any release may change it.
#[doc(hidden)]
pub mod __private {
    pub use crate::error::{Fault, Subject, faults};
    #[cfg(feature = "rust")]
    pub use crate::rust::*;
    pub use crate::settings::{Accessors, Adjustment, Fragment, Settings};
    pub use crate::source::Source;
    pub use vertex_pull_runtime::Fetch;
    pub use vertex_pull_runtime::reflect::Stages;
}
