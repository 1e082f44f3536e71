//! What a format reads as.

/// What a format and the input that it feeds must agree on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ScalarKind {
    /// `f32` or `f16`.
    Float,
    /// `i32`.
    Signed,
    /// `u32`.
    Unsigned,
}
