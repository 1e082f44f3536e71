//! A slice for each slot.

use alloc::vec::Vec;

use super::super::wgpu;
use super::slice::Slice;

/// One slice for each slot: the `Buffers` of a generated module, or an array of [`Slice`]s or of
/// `wgpu::BufferSlice`s.
///
/// The slots are the vertex buffers, then the accessors' buffers. What is given for an empty slot is
/// ignored, so any slice will do.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a slice for each slot",
    note = "give the module's `Buffers {{ .. }}`, or an array such as `&[vertices.slice(..)]`"
)]
pub trait Slices {
    /// The slice for `slot`, or `None` past the last.
    #[doc(hidden)]
    fn slot(&self, slot: usize) -> Option<Slice<'_>>;
}

/// Seals the elements of [`Slices`].
pub trait AsSlice {
    fn as_slice(&self) -> Slice<'_>;
}

impl AsSlice for Slice<'_> {
    fn as_slice(&self) -> Slice<'_> {
        *self
    }
}

impl AsSlice for wgpu::BufferSlice<'_> {
    fn as_slice(&self) -> Slice<'_> {
        (*self).into()
    }
}

#[diagnostic::do_not_recommend]
impl<S: AsSlice> Slices for [S] {
    fn slot(&self, slot: usize) -> Option<Slice<'_>> {
        self.get(slot).map(S::as_slice)
    }
}

#[diagnostic::do_not_recommend]
impl<S: AsSlice, const N: usize> Slices for [S; N] {
    fn slot(&self, slot: usize) -> Option<Slice<'_>> {
        self[..].slot(slot)
    }
}

#[diagnostic::do_not_recommend]
impl<S: AsSlice> Slices for Vec<S> {
    fn slot(&self, slot: usize) -> Option<Slice<'_>> {
        self[..].slot(slot)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Slices + ?Sized> Slices for &T {
    fn slot(&self, slot: usize) -> Option<Slice<'_>> {
        T::slot(self, slot)
    }
}

pub(crate) const NO_SLICES: [Slice<'static>; 0] = [];

#[inline]
pub(crate) fn each(slices: &dyn Slices) -> impl Iterator<Item = Slice<'_>> {
    (0..).map_while(|slot| slices.slot(slot))
}
