//! The glue, written once for every version of wgpu.
//!
//! ```text
//! Shader + the caller's groups ──► Plan ──► fits the device? ──► Program
//! Program + slices + the caller's resources + rows of values ──► Bindings ──► Setter ──► pass
//! ```
//!
//! A plan is plain data: every entry of every group and who fills it, how each slot reaches the
//! shader, and what a row of parameters holds. Only `Program`, `Bindings` and `Upload` make objects
//! on the device, and only after every check has passed.

mod bases;
mod bindings;
mod bindings_builder;
mod compatible;
mod error;
mod fit;
mod group;
mod layout_entries;
mod plan;
mod program;
mod program_builder;
mod resource;
mod row;
mod setter;
mod slice;
mod slot;
mod table;
mod typed_group;
mod upload;
mod vertex_layout;

use super::version::{self, wgpu};

pub use bases::Bases;
pub use bindings::Bindings;
pub use bindings_builder::BindingsBuilder;
pub use error::{Error, ErrorKind};
pub use layout_entries::layout_entries;
pub use program::Program;
pub use program_builder::ProgramBuilder;
pub use row::Value;
pub(super) use setter::sealed::Record;
pub use setter::{Encoder, Setter};
pub use slice::Slice;
pub use upload::Upload;

/// What `buffer_layout!` and generated modules use. Any release may change it.
#[doc(hidden)]
pub mod __private {
    pub use alloc::vec::Vec;

    pub use super::typed_group::{create_group, declared_entries, set_group, window};
    pub use super::version::wgpu;
    pub use super::vertex_layout::{attributes, buffer_layout};
}
