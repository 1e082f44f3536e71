//! The types that a vertex input may have.

use std::fmt;

/// The type of an input's components.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    /// `f32`.
    F32,
    /// `f16`. Shaders widen it to `f32` to report it, which is exact.
    F16,
    /// `i32`.
    I32,
    /// `u32`.
    U32,
}

impl Scalar {
    /// A vector of `width` of these, or for 1 the scalar itself.
    #[must_use]
    pub const fn x(self, width: usize) -> Type {
        Type {
            scalar: self,
            width,
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::F32 => "f32",
            Self::F16 => "f16",
            Self::I32 => "i32",
            Self::U32 => "u32",
        })
    }
}

/// A scalar or a vector. It displays as WGSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    /// The type of the components.
    pub scalar: Scalar,
    /// How many there are.
    pub width: usize,
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.width {
            1 => write!(f, "{}", self.scalar),
            width => write!(f, "vec{width}<{}>", self.scalar),
        }
    }
}
