//! Bindings, with the slices and the dynamic offsets of one draw.

use core::fmt;

use super::super::data::{slice::Slice, slices::Slices};
use super::super::encoder::{Command, Encoder};
use super::super::numbers::Numbers;
use super::bindings::Bindings;
use super::setting::set_plainly;
use crate::error::Error;

/// [`Bindings`] for one draw, from [`Bindings::sliced`] or [`Bindings::at`].
#[derive(Clone, Copy)]
#[must_use = "give this to a draw"]
pub struct Selection<'a, S, const N: usize> {
    bindings: &'a Bindings,
    slices: Option<S>,
    elements: [usize; N],
}

impl<'a, S, const N: usize> Selection<'a, S, N> {
    pub(super) fn new(bindings: &'a Bindings, slices: Option<S>, elements: [usize; N]) -> Self {
        Self {
            bindings,
            slices,
            elements,
        }
    }
}

impl<'a, S> Selection<'a, S, 0> {
    /// As [`Bindings::at`].
    pub fn at<const N: usize>(self, elements: impl Numbers<usize, N>) -> Selection<'a, S, N> {
        Selection::new(self.bindings, self.slices, elements.array())
    }
}

impl<'a, const N: usize> Selection<'a, Whole, N> {
    /// As [`Bindings::sliced`].
    pub fn sliced<S: Slices>(self, slices: S) -> Selection<'a, S, N> {
        Selection::new(self.bindings, Some(slices), self.elements)
    }

    /// [`Bindings::set`] with these dynamic offsets.
    ///
    /// # Errors
    ///
    /// As [`Bindings::set`], and if the offsets are too many, too few or past the end of their buffers.
    #[inline]
    pub fn set<Kind>(self, pass: &mut (impl Encoder<'a, Kind> + ?Sized)) -> Result<(), Error> {
        let target = pass.target();
        let sink = &mut |keeper, command: Command<'_>| pass.record(keeper, command);
        set_plainly(self.bindings, &self.elements, target, sink)
    }
}

/// In place of slices: all that is bound.
#[derive(Clone, Copy, Debug)]
pub enum Whole {}

impl Slices for Whole {
    fn slot(&self, _: usize) -> Option<Slice<'_>> {
        match *self {}
    }
}

impl<S, const N: usize> fmt::Debug for Selection<'_, S, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Selection")
            .field("bindings", self.bindings)
            .field("elements", &self.elements)
            .finish_non_exhaustive()
    }
}

/// The buffers of a draw: `&Bindings`, a [`Selection`], or `&()` for a shader without buffers.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the buffers of a draw",
    note = "give `&bindings`, which `Buffers {{ .. }}.bind(&program)` or `program.bind(..)` makes",
    note = "for a shader without buffers, give `&()`"
)]
pub trait Bound<'a> {
    #[doc(hidden)]
    fn selected(&self) -> Selected<'a, '_>;
}

/// A [`Bound`], for the code that is not generic.
#[derive(Clone, Copy, Default)]
#[expect(missing_debug_implementations, reason = "no user can name it")]
pub struct Selected<'a, 's> {
    pub(crate) bindings: Option<&'a Bindings>,
    pub(crate) slices: Option<&'s dyn Slices>,
    pub(crate) elements: &'s [usize],
}

impl<'a> Bound<'a> for () {
    fn selected(&self) -> Selected<'a, '_> {
        Selected::default()
    }
}

impl<'a> Bound<'a> for &'a Bindings {
    #[inline]
    fn selected(&self) -> Selected<'a, '_> {
        Selected {
            bindings: Some(self),
            ..Selected::default()
        }
    }
}

impl<'a, S: Slices, const N: usize> Bound<'a> for Selection<'a, S, N> {
    #[inline]
    fn selected(&self) -> Selected<'a, '_> {
        Selected {
            bindings: Some(self.bindings),
            slices: self.slices.as_ref().map(|it| it as _),
            elements: &self.elements,
        }
    }
}

#[diagnostic::do_not_recommend]
impl<'a, T: Bound<'a>> Bound<'a> for &T {
    fn selected(&self) -> Selected<'a, '_> {
        T::selected(self)
    }
}
