//! Why a mesh was refused.

use core::fmt;
use std::string::String;

use crate::layout::attribute::Attribute;

/// Why a [`MeshData`](crate::MeshData) could not be made. It displays the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MeshError {
    pub(super) kind: MeshErrorKind,
    pub(super) message: String,
}

/// What a [`MeshError`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MeshErrorKind {
    /// No pool can have the layout, or the vertices' bytes do not match it.
    Layout,
    /// A number does not fit its attribute, or a range is wrong.
    Value,
    /// An index is past the last vertex.
    Index,
    /// The mesh takes about 4 GiB or more, or more bytes follow a stored mesh.
    Oversized,
    /// The bytes do not start as a stored mesh does.
    NotAMesh,
    /// The bytes end before the stored mesh does.
    Cut,
    /// The bytes have changed since they were written, or break the format's rules.
    Damaged,
    /// The bytes need a later release of this library.
    Newer,
}

impl MeshError {
    /// What the error is about.
    #[must_use]
    pub fn kind(&self) -> MeshErrorKind {
        self.kind
    }
}

impl fmt::Display for MeshError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for MeshError {}

/// `refuse!(Kind, "message")` returns a [`MeshError`].
macro_rules! refuse {
    ($kind:ident, $($message:tt)+) => {
        return Err($crate::MeshError {
            kind: $crate::MeshErrorKind::$kind,
            message: std::format!($($message)+),
        })
    };
}
pub(super) use refuse;

/// Displays an attribute's name, or else its location.
pub(super) struct Named(pub(super) Attribute);

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.name() {
            Some(name) => write!(f, "`{name}`"),
            None => write!(f, "the attribute at location {}", self.0.location),
        }
    }
}
