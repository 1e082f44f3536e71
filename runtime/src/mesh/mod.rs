//! A mesh in the form that a pool stores: made from vertices in `encoding`, or from a file in
//! `file`.

mod checks;
pub(crate) mod encoding;
mod file;
pub(crate) mod indices;
mod mesh_data;
mod mesh_error;
mod mesh_range;
pub(crate) mod ranges;

pub use mesh_data::MeshData;
pub use mesh_error::{MeshError, MeshErrorKind};
pub use mesh_range::MeshRange;
