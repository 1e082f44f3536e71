//! Joining many small writes into a few, and cutting one into rectangles of a texture.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::Range;

use super::{capacity::LINE, region::Pieces};

/// Bytes that wait to be sent, by where they go.
#[derive(Debug, Default)]
pub(crate) struct Unsent(BTreeMap<u64, Vec<u8>>);

impl Unsent {
    /// Adds `bytes`, which fill `pieces`.
    #[expect(clippy::cast_possible_truncation, reason = "the bytes are in memory")]
    pub(crate) fn add(&mut self, pieces: &Pieces, mut bytes: &[u8]) {
        for piece in pieces {
            let (part, rest) = bytes.split_at((piece.end - piece.start) as usize);
            self.0.insert(piece.start, part.to_vec());
            bytes = rest;
        }
    }

    /// Drops the bytes for `pieces`. Returns whether they were still waiting.
    pub(crate) fn cancel(&mut self, pieces: &Pieces) -> bool {
        let removed = pieces.iter().filter_map(|it| self.0.remove(&it.start));
        removed.count() > 0
    }

    /// The writes, with neighbours joined.
    pub(crate) fn into_runs(self) -> Vec<(u64, Vec<u8>)> {
        let mut runs = Vec::<(u64, Vec<u8>)>::new();
        for (offset, bytes) in self.0 {
            match runs.last_mut() {
                Some((start, run)) if *start + run.len() as u64 == offset => run.extend(bytes),
                _ => runs.push((offset, bytes)),
            }
        }
        runs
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
        unsent.add(&vec![4..6, 12..14], &[1, 2, 3, 4]);
        unsent.add(&vec![2..4, 14..15], &[5, 6, 7]);
        let cancelled = vec![6..12, 15..16];
        unsent.add(&cancelled, &[8; 7]);
        assert!(unsent.cancel(&cancelled));
        assert!(!unsent.cancel(&cancelled));
        let expected = [(2, vec![5, 6, 1, 2]), (12, vec![3, 4, 7])];
        assert_eq!(unsent.into_runs(), expected);
    }
}
