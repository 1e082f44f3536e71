//! Vectors of three that take the room of four.

use core::fmt;

use bytemuck::{Pod, Zeroable};

use crate::packed::Float16;

/// A `vec3` in an array, or a matrix with three rows, as WGSL stores it: each vector is followed by
/// room for a fourth component.
///
/// Generated structs have these. Make one from the plain arrays with `into`.
///
/// ```
/// # use vertex_pull_runtime::Padded;
/// let columns = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
/// let matrix: Padded<[[f32; 3]; 3]> = columns.into();
///
/// assert_eq!(size_of_val(&matrix), 48);
/// assert_eq!(matrix.get(), columns);
/// ```
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Padded<T>(T::Stored)
where
    T: Vectors;

/// One vector of three, or an array of them.
pub trait Vectors: Pod {
    type Stored: Pod;

    fn pad(self) -> Self::Stored;
    fn unpad(stored: Self::Stored) -> Self;
}

macro_rules! scalars {
    ($($scalar:ty)*) => {$(
        impl Vectors for [$scalar; 3] {
            type Stored = [$scalar; 4];

            fn pad(self) -> Self::Stored {
                let [x, y, z] = self;
                [x, y, z, Zeroable::zeroed()]
            }

            fn unpad([x, y, z, _]: Self::Stored) -> Self {
                [x, y, z]
            }
        }
    )*};
}

scalars!(Float16 f32 f64 i16 i32 i64 u16 u32 u64);

impl<S: Pod, const COLUMNS: usize> Vectors for [[S; 3]; COLUMNS]
where
    [S; 3]: Vectors,
{
    type Stored = [<[S; 3] as Vectors>::Stored; COLUMNS];

    fn pad(self) -> Self::Stored {
        self.map(Vectors::pad)
    }

    fn unpad(stored: Self::Stored) -> Self {
        stored.map(<[S; 3]>::unpad)
    }
}

impl<T: Vectors> Padded<T> {
    /// The value, without its padding.
    #[must_use]
    pub fn get(self) -> T {
        T::unpad(self.0)
    }
}

impl<T: Vectors> From<T> for Padded<T> {
    fn from(value: T) -> Self {
        Self(value.pad())
    }
}

impl<T: Vectors> Default for Padded<T> {
    fn default() -> Self {
        Self::zeroed()
    }
}

impl<T: Vectors + PartialEq> PartialEq for Padded<T> {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl<T: Vectors + fmt::Debug> fmt::Debug for Padded<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// A value followed by `GAP` unused bytes, with no alignment of its own.
///
/// Under `types = glam`, generated structs have these where glam has no type with WGSL's layout.
///
/// ```
/// # use vertex_pull_runtime::Spaced;
/// let cell: Spaced<[u32; 3], 4> = [1, 2, 3].into();
///
/// assert_eq!(size_of_val(&cell), 16);
/// assert_eq!(cell.get(), [1, 2, 3]);
/// ```
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct Spaced<T, const GAP: usize>(T, [u8; GAP]);

impl<T: Copy, const GAP: usize> Spaced<T, GAP> {
    /// The value, without the gap.
    #[must_use]
    pub const fn get(self) -> T {
        self.0
    }
}

impl<T, const GAP: usize> From<T> for Spaced<T, GAP> {
    fn from(value: T) -> Self {
        Self(value, [0; GAP])
    }
}

impl<T: Default, const GAP: usize> Default for Spaced<T, GAP> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T: Copy + PartialEq, const GAP: usize> PartialEq for Spaced<T, GAP> {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl<T: Copy + fmt::Debug, const GAP: usize> fmt::Debug for Spaced<T, GAP> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}
