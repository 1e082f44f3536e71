//! Which part each placement has.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use hashbrown::HashTable;

use super::part::Part;

#[derive(Debug, Default)]
pub(super) struct Order {
    /// Each part once. When the pool changes, only these are looked up again.
    pub(super) parts: Vec<Part>,
    /// Each run of equal parts: the part's position in `parts`, and the run's first placement.
    runs: Vec<(u32, u32)>,
    /// The number of placements. It wraps for a list that no device could hold.
    pub(super) len: u32,
    /// The position of each of `parts`.
    positions: HashTable<(Part, u32)>,
}

impl Order {
    /// Replaces the parts with those of `placements`, and `elements` with their elements.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "as for `len`")]
    pub(super) fn fill<T>(
        &mut self,
        placements: impl Iterator<Item = (impl Into<Part>, T)>,
        elements: &mut Vec<T>,
    ) {
        self.parts.clear();
        self.runs.clear();
        self.positions.clear();
        elements.clear();
        // A local, which the loop can keep in registers.
        let mut runs = mem::take(&mut self.runs);
        let mut last = None;
        let numbered = placements.enumerate();
        elements.extend(numbered.map(|(number, (part, element))| {
            let part = part.into();
            if last != Some(part) {
                last = Some(part);
                runs.push((self.position_of(part), number as u32));
            }
            element
        }));
        self.runs = runs;
        self.len = elements.len() as u32;
    }

    /// Each run of equal parts: the part's position in `parts`, and its placements.
    pub(super) fn runs(&self) -> impl Iterator<Item = (usize, Range<u32>)> {
        self.runs_within(0..self.len)
    }

    /// [`Self::runs`], cut to these placements.
    pub(super) fn runs_within(
        &self,
        Range { start, end }: Range<u32>,
    ) -> impl Iterator<Item = (usize, Range<u32>)> {
        let after = self.runs.partition_point(|run| run.1 <= start);
        let runs = (after.saturating_sub(1)..self.runs.len()).map(move |run| {
            let (part, first) = self.runs[run];
            let next = self.runs.get(run + 1).map_or(end, |next| next.1);
            (part as usize, first.max(start)..next.min(end))
        });
        runs.take_while(|run| !run.1.is_empty())
    }

    /// Makes one run of each part. Returns `elements`, which have `size` bytes each, in that order.
    pub(super) fn group(&mut self, elements: &[u8], size: usize) -> Vec<u8> {
        let mut starts = alloc::vec![0; self.parts.len()];
        for (part, placements) in self.runs() {
            starts[part] += placements.end - placements.start;
        }
        let mut end = 0;
        for start in &mut starts {
            end += mem::replace(start, end);
        }
        let mut next: Vec<_> = starts.iter().map(|&start| start as usize * size).collect();
        let mut grouped = alloc::vec![0; elements.len()];
        for (part, placements) in self.runs() {
            let bytes = &elements[placements.start as usize * size..placements.end as usize * size];
            grouped[next[part]..][..bytes.len()].copy_from_slice(bytes);
            next[part] += bytes.len();
        }
        self.runs.clear();
        self.runs.extend((0..).zip(starts));
        grouped
    }

    #[inline]
    fn position_of(&mut self, part: Part) -> u32 {
        match self.positions.find(hash(part), |it| it.0 == part) {
            Some(found) => found.1,
            None => self.add(part),
        }
    }

    #[cold]
    #[expect(clippy::cast_possible_truncation, reason = "as for `len`")]
    fn add(&mut self, part: Part) -> u32 {
        let position = self.parts.len() as u32;
        self.parts.push(part);
        self.positions
            .insert_unique(hash(part), (part, position), |it| hash(it.0));
        position
    }
}

/// The larger serial is unique in a pool: that of an added part, or of a first part's mesh.
#[inline]
fn hash(part: Part) -> u64 {
    let serial = part.serial.max(part.mesh.serial);
    serial.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26)
}
