//! A range of a draw, whose end may be left open.

use core::fmt;
use core::ops::{Bound, Range, RangeBounds};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    start: u64,
    end: Option<u64>,
}

impl Span {
    #[inline]
    pub(crate) fn of(range: &impl RangeBounds<u32>) -> Self {
        Self {
            start: match range.start_bound() {
                Bound::Included(&first) => first.into(),
                Bound::Excluded(&before) => u64::from(before) + 1,
                Bound::Unbounded => 0,
            },
            end: match range.end_bound() {
                Bound::Included(&last) => Some(u64::from(last) + 1),
                Bound::Excluded(&end) => Some(end.into()),
                Bound::Unbounded => None,
            },
        }
    }

    pub(crate) fn is_open(self) -> bool {
        self.end.is_none()
    }

    /// The range, with `all` for an open end, unless it is reversed or ends past `most`.
    #[inline]
    pub(crate) fn within(self, all: u64, most: u64) -> Option<Range<u32>> {
        let end = self.end.unwrap_or(all);
        let range = u32::try_from(self.start).ok()?..u32::try_from(end).ok()?;
        (self.start <= end && end <= most).then_some(range)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..", self.start)?;
        self.end.map_or(Ok(()), |end| write!(f, "{end}"))
    }
}
