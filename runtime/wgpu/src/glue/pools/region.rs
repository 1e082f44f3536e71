//! Handing out ranges, and taking them back.

use alloc::collections::{BTreeMap, BTreeSet};
use core::ops::Range;

/// Room that has no end. A range takes the smallest hole that fits it, or else new room.
///
/// The holes are kept in two orders, so that neither taking nor giving back looks at all of them.
#[derive(Clone, Debug, Default)]
pub(super) struct Region {
    /// The end of each hole, by its start. No hole touches the end of the region, and two holes
    /// touch only at a fence.
    holes: BTreeMap<u64, u64>,
    /// The size and the start of each hole.
    sizes: BTreeSet<(u64, u64)>,
    /// No range crosses a multiple of this.
    fence: Option<u64>,
    /// Where the last range in use ends.
    pub(super) end: u64,
}

impl Region {
    /// A region that is in use up to `end`.
    pub(super) fn new(end: u64, fence: Option<u64>) -> Self {
        Self {
            fence,
            end,
            ..Self::default()
        }
    }

    /// Where [`Self::take`] would put `size`.
    pub(super) fn find(&self, size: u64) -> Range<u64> {
        let start = match (self.sizes.range((size, 0)..).next(), self.fence) {
            _ if size == 0 => 0,
            (Some(&(_, start)), _) => start,
            (None, Some(fence)) if self.end % fence + size > fence => {
                self.end.next_multiple_of(fence)
            }
            (None, _) => self.end,
        };
        start..start + size
    }

    pub(super) fn take(&mut self, size: u64) -> Range<u64> {
        let found = self.find(size);
        if found.end > self.end {
            self.add_hole(self.end..found.start);
            self.end = found.end;
        } else if size > 0
            && let Some(end) = self.remove_hole(found.start)
        {
            self.add_hole(found.end..end);
        }
        found
    }

    pub(super) fn give_back(&mut self, mut range: Range<u64>) {
        if range.is_empty() {
            return;
        }
        let fence = self.fence;
        let is_open = |at: u64| fence.is_none_or(|fence| !at.is_multiple_of(fence));
        if is_open(range.end) {
            range.end = self.remove_hole(range.end).unwrap_or(range.end);
        }
        while let Some((&start, &end)) = self.holes.range(..range.start).next_back()
            && end == range.start
            && (is_open(end) || range.end == self.end)
        {
            self.remove_hole(start);
            range.start = start;
        }
        if range.end == self.end {
            self.end = range.start;
        } else {
            self.add_hole(range);
        }
    }

    fn add_hole(&mut self, Range { start, end }: Range<u64>) {
        if start < end {
            self.holes.insert(start, end);
            self.sizes.insert((end - start, start));
        }
    }

    /// Returns the end of the hole, if one starts at `start`.
    fn remove_hole(&mut self, start: u64) -> Option<u64> {
        let end = self.holes.remove(&start)?;
        self.sizes.remove(&(end - start, start));
        Some(end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_holes<const N: usize>(mut region: Region, holes: [Range<u64>; N]) -> Region {
        for hole in holes {
            region.give_back(hole);
        }
        region
    }

    #[test]
    fn a_range_takes_the_smallest_hole_that_fits() {
        let mut region = with_holes(Region::new(18, None), [0..8, 9..14, 15..17]);
        let ranges = [3, 2, 0, 2, 9, 8].map(|size| region.take(size));
        assert_eq!(ranges, [9..12, 12..14, 0..0, 15..17, 18..27, 0..8]);
        assert_eq!(region.end, 27);
    }

    #[test]
    fn holes_that_touch_are_joined_and_the_last_moves_the_end() {
        let holes = [0..2, 4..6, 2..4, 8..10, 10..12];
        let mut region = with_holes(Region::new(12, None), holes);
        assert_eq!(region.end, 8);
        assert_eq!([6, 1].map(|size| region.take(size)), [0..6, 8..9]);
    }

    #[test]
    fn no_range_crosses_a_fence() {
        let mut region = with_holes(Region::new(17, Some(10)), [7..10, 10..13]);
        let ranges = [4, 6, 3].map(|size| region.take(size));
        assert_eq!(ranges, [20..24, 24..30, 7..10]);
        let region = with_holes(region, [13..17, 20..24, 7..10, 24..30]);
        assert_eq!(region.end, 7);
    }
}
