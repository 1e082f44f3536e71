//! Handing out ranges of bytes, and taking them back.

use alloc::vec::Vec;
use core::ops::Range;

use range_alloc::RangeAllocator;

/// The ranges that some bytes are spread over, in their order. None is empty.
pub(crate) type Pieces = Vec<Range<u64>>;

/// Room that has no end, so that a hole is always a better fit than new room. The memory on the
/// device follows [`Self::end`].
#[derive(Debug)]
pub(crate) struct Region {
    allocator: RangeAllocator<u64>,
    /// Where the last range in use ends.
    pub(crate) end: u64,
    /// The bytes in use.
    pub(crate) used: u64,
}

impl Default for Region {
    fn default() -> Self {
        Self {
            allocator: RangeAllocator::new(0..u64::MAX),
            end: 0,
            used: 0,
        }
    }
}

impl Region {
    /// Finds a piece for each of `sizes` that is not 0.
    pub(crate) fn take(&mut self, sizes: Vec<u64>) -> Pieces {
        let pieces = sizes.into_iter().filter(|&size| size > 0).map(|size| {
            let piece = self.allocator.allocate_range(size);
            let piece = piece.expect("a device's limits stop a pool long before this");
            self.end = self.end.max(piece.end);
            self.used += size;
            piece
        });
        pieces.collect()
    }

    pub(crate) fn give_back(&mut self, pieces: &Pieces) {
        for piece in pieces {
            self.allocator.free_range(piece.clone());
            self.used -= piece.end - piece.start;
        }
        if pieces.iter().any(|piece| piece.end == self.end) {
            let last = self.allocator.allocated_ranges().last();
            self.end = last.map_or(0, |last| last.end);
        }
    }
}
