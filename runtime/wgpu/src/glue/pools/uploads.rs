//! Joining many small writes into a few, and cutting one into rectangles of a texture.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::Range;

use super::capacity::LINE;
use super::region::Pieces;

/// A run of this many bytes is written without waiting for more neighbours. Joining more would cost
/// more in fresh memory than it saves in calls.
const LONG_RUN: usize = 1 << 20;

/// Bytes that wait to be sent, by where they go.
#[derive(Debug, Default)]
pub(crate) struct Unsent(BTreeMap<u64, Vec<u8>>);

impl Unsent {
    /// Adds `bytes`, which fill `pieces`.
    #[expect(clippy::cast_possible_truncation, reason = "the bytes are in memory")]
    pub(crate) fn add(&mut self, pieces: &Pieces, mut bytes: Vec<u8>) {
        let Some((first, others)) = pieces.split_first() else {
            return;
        };
        for piece in others.iter().rev() {
            let start = bytes.len() - (piece.end - piece.start) as usize;
            self.0.insert(piece.start, bytes.split_off(start));
        }
        bytes.shrink_to_fit();
        self.0.insert(first.start, bytes);
    }

    /// Drops the bytes for `pieces`. Returns whether they were still waiting.
    pub(crate) fn cancel(&mut self, pieces: &Pieces) -> bool {
        let removed = pieces.iter().filter_map(|it| self.0.remove(&it.start));
        removed.count() > 0
    }

    /// Calls `write` with the offset and the bytes of each run of neighbours.
    pub(crate) fn send(self, mut write: impl FnMut(u64, &[u8])) {
        let mut run = Vec::new();
        let mut start = 0;
        for (offset, bytes) in self.0 {
            if offset != start + run.len() as u64 || run.len() >= LONG_RUN {
                if !run.is_empty() {
                    write(start, &run);
                }
                run.clear();
                start = offset;
            }
            run.extend(bytes);
        }
        if !run.is_empty() {
            write(start, &run);
        }
    }
}

/// Cuts a range of a texture's bytes into the rest of a line, whole lines, and the start of a line.
pub(crate) fn rectangles(Range { start, end }: Range<u64>) -> impl Iterator<Item = Range<u64>> {
    let first = start.next_multiple_of(LINE).min(end);
    let last = (end - end % LINE).max(first);
    let parts = [start..first, first..last, last..end];
    parts.into_iter().filter(|part| !part.is_empty())
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use super::*;

    #[test]
    fn neighbours_become_one_write() {
        let mut unsent = Unsent::default();
        unsent.add(&vec![4..6, 12..14], vec![1, 2, 3, 4]);
        unsent.add(&vec![2..4, 14..15], vec![5, 6, 7]);
        let cancelled = vec![6..12, 15..16];
        unsent.add(&cancelled, vec![8; 7]);
        assert!(unsent.cancel(&cancelled));
        assert!(!unsent.cancel(&cancelled));
        let expected = [(2, vec![5, 6, 1, 2]), (12, vec![3, 4, 7])];
        assert_eq!(runs(unsent), expected);
    }

    #[test]
    fn a_long_run_ends_between_two_pieces() {
        let long = LONG_RUN as u64;
        let mut unsent = Unsent::default();
        unsent.add(&vec![3..long, long..long + 5], vec![1; LONG_RUN + 2]);
        unsent.add(&vec![long + 5..long + 6, long + 6..long + 7], vec![2, 3]);
        assert!(runs(unsent) == [(3, vec![1; LONG_RUN + 2]), (long + 5, vec![2, 3])]);
    }

    fn runs(unsent: Unsent) -> Vec<(u64, Vec<u8>)> {
        let mut runs = Vec::new();
        unsent.send(|offset, bytes| runs.push((offset, bytes.to_vec())));
        runs
    }
}
