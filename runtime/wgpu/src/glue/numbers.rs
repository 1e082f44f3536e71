//! Arguments that are one number or an array of numbers.

/// One `T`, or an array of `N`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `{T}`, or an array of as many as this call takes",
    note = "`at` takes a `usize` for each binding that has a dynamic offset, and `dispatch` a `u32` for each axis"
)]
pub trait Numbers<T, const N: usize> {
    /// The numbers.
    fn array(self) -> [T; N];
}

impl Numbers<usize, 1> for usize {
    fn array(self) -> [usize; 1] {
        [self]
    }
}

impl Numbers<u32, 1> for u32 {
    fn array(self) -> [u32; 1] {
        [self]
    }
}

impl<T, const N: usize> Numbers<T, N> for [T; N] {
    fn array(self) -> Self {
        self
    }
}
