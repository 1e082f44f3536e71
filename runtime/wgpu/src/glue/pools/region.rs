//! Handing out ranges of bytes, and taking them back.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::ops::Range;

/// The ranges that some bytes are spread over, in their order. None is empty.
pub(crate) type Pieces = Vec<Range<u64>>;

/// Room that has no end. A piece takes the smallest hole that fits it, or else new room. The memory
/// on the device follows [`Self::end`].
///
/// The holes are kept in two orders, so that neither taking nor giving back looks at all of them.
#[derive(Debug, Default)]
pub(crate) struct Region {
    /// The end of each hole, by its start. No hole touches another, or the end of the region.
    holes: BTreeMap<u64, u64>,
    /// The size and the start of each hole.
    sizes: BTreeSet<(u64, u64)>,
    /// Where the last range in use ends.
    pub(crate) end: u64,
    /// The bytes in use.
    pub(crate) used: u64,
}

impl Region {
    /// Finds a piece for each of `sizes` that is not 0.
    pub(crate) fn take(&mut self, sizes: Vec<u64>) -> Pieces {
        let sizes = sizes.into_iter().filter(|&size| size > 0);
        sizes.map(|size| self.take_piece(size)).collect()
    }

    pub(crate) fn give_back(&mut self, pieces: &Pieces) {
        for piece in pieces {
            self.used -= piece.end - piece.start;
            let mut hole = piece.clone();
            if let Some((&start, &end)) = self.holes.range(..piece.start).next_back()
                && end == piece.start
            {
                self.remove_hole(start);
                hole.start = start;
            }
            hole.end = self.remove_hole(piece.end).unwrap_or(piece.end);
            if hole.end == self.end {
                self.end = hole.start;
            } else {
                self.add_hole(hole);
            }
        }
    }

    fn take_piece(&mut self, size: u64) -> Range<u64> {
        self.used += size;
        let Some(&(hole_size, start)) = self.sizes.range((size, 0)..).next() else {
            self.end += size;
            return self.end - size..self.end;
        };
        self.remove_hole(start);
        if hole_size > size {
            self.add_hole(start + size..start + hole_size);
        }
        start..start + size
    }

    fn add_hole(&mut self, Range { start, end }: Range<u64>) {
        self.holes.insert(start, end);
        self.sizes.insert((end - start, start));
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
    use alloc::vec;

    use super::*;

    #[test]
    fn a_piece_takes_the_smallest_hole_that_fits() {
        let mut region = Region::default();
        region.take(vec![8, 1, 5, 1, 2, 1]);
        region.give_back(&vec![0..8, 9..14, 15..17]);
        let pieces = region.take(vec![3, 2, 0, 2, 9, 8]);
        assert_eq!(pieces, [9..12, 12..14, 15..17, 18..27, 0..8]);
        assert_eq!((region.end, region.used), (27, 27));
    }

    #[test]
    fn holes_that_touch_are_joined_and_the_last_moves_the_end() {
        let mut region = Region::default();
        region.take(vec![2; 6]);
        region.give_back(&vec![0..2, 4..6, 2..4, 8..10, 10..12]);
        assert_eq!((region.end, region.used), (8, 2));
        assert_eq!(region.take(vec![6, 1]), [0..6, 8..9]);
    }
}
