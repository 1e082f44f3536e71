//! The WGSL analysis and transforms of [vertex-pull](https://docs.rs/vertex-pull). Depend on that
//! crate, not on this one: any release may change what is here.
//!
//! The macro, build scripts and `compile` all go the same way, and differ only in who runs the link:
//!
//! ```text
//! Call ─┬─ inputs ──► Source ──► Analysis ─┬─► Pipeline ──► a Template for ──► Rust that links,
//!       └─ a Request for each pipeline ────┘                each fetch         or `compile`
//! ```
//!
//! naga validates and analyses, but never prints: its writer renames identifiers and drops comments.
//! The transforms edit the user's text instead, and keep every line where it was.

#![allow(
    clippy::missing_errors_doc,
    reason = "every `Error` here is a fault in the user's input, and says which"
)]

#[cfg(feature = "wgsl")]
mod analysis;
#[cfg(feature = "build")]
pub mod build;
#[cfg(feature = "compile")]
mod compile;
#[cfg(feature = "wgsl")]
mod error;
mod help;
#[cfg(feature = "wgsl")]
mod pipeline;
#[cfg(feature = "wgsl")]
mod reflect;
#[cfg(feature = "wgsl")]
mod request;
#[cfg(feature = "rust")]
mod rust;
#[cfg(feature = "wgsl")]
mod template;
#[cfg(feature = "wgsl")]
mod text;
#[cfg(feature = "wgsl")]
mod transform;
#[cfg(all(feature = "wgsl", feature = "wesl"))]
mod wesl;

#[cfg(feature = "compile")]
pub use compile::{compile, compiled::Compiled};
#[cfg(feature = "wgsl")]
pub use error::Error;
#[cfg(feature = "wgsl")]
pub use request::default_value::DefaultValue;
#[cfg(any(feature = "build", feature = "compile"))]
pub use request::options::Options;

/// What the macros use. Any release may change it.
#[doc(hidden)]
pub mod __private {
    #[cfg(feature = "compile")]
    pub use crate::compile::reload::{AsPath, Reloaded, owned};
    pub use crate::help::Help;
    pub use crate::help::nearest::nearest;
    #[cfg(feature = "rust")]
    pub use crate::rust::{
        accessed::AccessedSpec,
        layout_spec::{LayoutSpec, Written},
        module::{head::Head, module},
        shader::expression,
        target::{GroupSpec, Output, RustRequest, Target, group_of_module},
        type_options::{OwnStruct, TypeOptions},
    };
    #[cfg(feature = "wgsl")]
    pub use {
        crate::error::{Fault, Subject, faults},
        crate::request::default_value::{Number, default_value},
        crate::request::input::Input as ShaderInput,
        crate::request::values::*,
        crate::request::{Request, call::Call},
        crate::text::source::Source,
        vertex_pull_runtime::{Fetch, reflect::Stages},
    };
}
