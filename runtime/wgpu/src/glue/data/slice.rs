//! A range of the bytes in a buffer or a texture.

use alloc::sync::Arc;
use core::ops::{self, Bound, RangeBounds};

use super::super::{version, wgpu};
use super::source::Source;
use super::stored::elements;

/// The bytes for one slot: a `wgpu::BufferSlice`, a [slice](super::super::Vertices::slice) of `Vertices`,
/// or a pool.
#[derive(Clone, Copy, Debug)]
pub struct Slice<'a> {
    pub(crate) origin: Origin<&'a wgpu::Buffer, &'a Arc<dyn Source>>,
    pub(crate) start: u64,
    /// `None` for all that a source holds, now and later.
    pub(crate) end: Option<u64>,
}

/// Whose bytes a slice has, owned or borrowed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Origin<B = wgpu::Buffer, S = Arc<dyn Source>> {
    Buffer(B),
    Source(S),
}

impl<'a> Slice<'a> {
    pub(crate) fn of(source: &'a Arc<dyn Source>) -> Self {
        Self {
            origin: Origin::Source(source),
            start: 0,
            end: None,
        }
    }
}

impl<'a> From<wgpu::BufferSlice<'a>> for Slice<'a> {
    fn from(slice: wgpu::BufferSlice<'a>) -> Self {
        Self {
            origin: Origin::Buffer(slice.buffer()),
            start: slice.offset(),
            end: Some(slice.offset() + version::slice_size(&slice)),
        }
    }
}

/// A range of elements, in any type of integer. With `RangeBounds<N>`, `..` would leave `N` open.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a range of elements, such as `2..5` or `..`"
)]
pub trait ElementRange {
    fn bounds(&self) -> [Bound<usize>; 2];
}

impl ElementRange for ops::RangeFull {
    fn bounds(&self) -> [Bound<usize>; 2] {
        [Bound::Unbounded; 2]
    }
}

macro_rules! ranges {
    ($($range:ty),*) => {$(
        impl<N: TryInto<usize> + Copy> ElementRange for $range {
            fn bounds(&self) -> [Bound<usize>; 2] {
                [self.start_bound(), self.end_bound()].map(|it: Bound<&N>| it.cloned().map(elements))
            }
        }
    )*};
}
ranges!(ops::Range<N>, ops::RangeFrom<N>, ops::RangeTo<N>);
ranges!(ops::RangeInclusive<N>, ops::RangeToInclusive<N>);
ranges!((Bound<N>, Bound<N>));
