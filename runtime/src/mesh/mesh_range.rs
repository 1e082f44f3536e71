//! What the codes of one attribute stand for in one mesh.

/// What the codes of an attribute with `range = mesh` or `grid` stand for in one mesh.
///
/// Only [`MeshData::from_encoded`](crate::MeshData::from_encoded) takes these. The other
/// constructors find the ranges themselves. Give 0 for the components that the attribute lacks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum MeshRange {
    /// For `range = mesh`.
    Span {
        /// The number that code 0 of each component stands for.
        start: [f32; 4],
        /// The number that the highest code of each component stands for.
        end: [f32; 4],
    },
    /// For `grid = step`: the code `c` stands for `(origin + c) · step`.
    Grid {
        /// In steps.
        origin: [i32; 4],
    },
}
