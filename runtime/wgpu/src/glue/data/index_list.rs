//! Indices on the CPU, and the lowest and the highest of any range of them.

use alloc::vec::Vec;
use core::ops::Range;

use super::super::wgpu::IndexFormat;

/// The indices that one summary covers.
const BLOCK: usize = 64;

#[derive(Debug)]
pub(crate) struct IndexList {
    pub(crate) format: IndexFormat,
    /// Padded to whole words, as they are on the device.
    pub(crate) bytes: Vec<u8>,
    blocks: Vec<Extremes>,
    /// Covers every index, and perhaps some that were overwritten.
    pub(crate) all: Extremes,
}

/// The lowest and the highest of some indices. The value that restarts a strip is kept apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extremes {
    lowest: u32,
    highest: u32,
    restart: Option<u32>,
}

impl Extremes {
    const NONE: Self = Self {
        lowest: u32::MAX,
        highest: 0,
        restart: None,
    };

    fn union(self, other: Self) -> Self {
        Self {
            lowest: self.lowest.min(other.lowest),
            highest: self.highest.max(other.highest),
            restart: self.restart.or(other.restart),
        }
    }

    /// The lowest and the highest vertex that the indices name, if they name any.
    #[inline]
    pub(crate) fn vertices(self, restarts: bool) -> Option<[u32; 2]> {
        match self.restart {
            Some(index) if !restarts => Some([self.lowest.min(index), index]),
            _ => (self.lowest <= self.highest).then_some([self.lowest, self.highest]),
        }
    }
}

/// The bytes of one index.
pub(crate) fn width(format: IndexFormat) -> usize {
    match format {
        IndexFormat::Uint16 => 2,
        IndexFormat::Uint32 => 4,
    }
}

impl IndexList {
    pub(crate) fn new(format: IndexFormat) -> Self {
        Self {
            format,
            bytes: Vec::new(),
            blocks: Vec::new(),
            all: Extremes::NONE,
        }
    }

    pub(crate) fn restart(&self) -> u32 {
        u32::MAX >> (32 - 8 * width(self.format))
    }

    pub(crate) fn get(&self, position: usize) -> u32 {
        match self.format {
            IndexFormat::Uint16 => u16::from_ne_bytes(self.bytes.as_chunks().0[position]).into(),
            IndexFormat::Uint32 => u32::from_ne_bytes(self.bytes.as_chunks().0[position]),
        }
    }

    /// Writes `bytes` at the index `first` of a list of `old_len`, which then has `len` indices. A gap
    /// is filled with zeroes. Returns the whole words that have changed.
    pub(crate) fn write(
        &mut self,
        [old_len, len]: [usize; 2],
        first: usize,
        bytes: &[u8],
    ) -> Range<usize> {
        let width = width(self.format);
        let changed = first.min(old_len)..first + bytes.len() / width;
        self.bytes.resize((len * width).next_multiple_of(4), 0);
        self.bytes[first * width..][..bytes.len()].copy_from_slice(bytes);
        self.blocks.resize(len.div_ceil(BLOCK), Extremes::NONE);
        for block in changed.start / BLOCK..changed.end.div_ceil(BLOCK) {
            self.blocks[block] = self.scan(block * BLOCK..len.min((block + 1) * BLOCK));
            self.all = self.all.union(self.blocks[block]);
        }
        changed.start * width / 4 * 4..(changed.end * width).next_multiple_of(4)
    }

    pub(crate) fn extremes(&self, Range { start, end }: Range<usize>) -> Extremes {
        let first = start.next_multiple_of(BLOCK).min(end);
        let last = (end - end % BLOCK).max(first);
        let ends = self.scan(start..first).union(self.scan(last..end));
        let between = self.blocks[first / BLOCK..last / BLOCK].iter();
        between.fold(ends, |all, block| all.union(*block))
    }

    fn scan(&self, positions: Range<usize>) -> Extremes {
        let restart = self.restart();
        let mut found = Extremes::NONE;
        for index in positions.map(|position| self.get(position)) {
            if index == restart {
                found.restart = Some(restart);
            } else {
                found.lowest = found.lowest.min(index);
                found.highest = found.highest.max(index);
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_range_has_the_extremes_of_its_own_indices() {
        let mut indices: Vec<u16> = (0..200).map(|it| it * 37 % 211).collect();
        let mut list = IndexList::new(IndexFormat::Uint16);
        list.write([0, 200], 0, bytemuck::cast_slice(&indices));
        for (first, new) in [(63, [999, u16::MAX, 3]), (205, [7, 8, 9])] {
            let old_len = indices.len();
            indices.resize(old_len.max(first + 3), 0);
            indices[first..first + 3].copy_from_slice(&new);
            list.write([old_len, indices.len()], first, bytemuck::cast_slice(&new));
        }
        for (start, end) in (0..=208).flat_map(|start| (start..=208).map(move |end| (start, end))) {
            for restarts in [false, true] {
                let named = indices[start..end].iter().map(|&it| u32::from(it));
                let named = named.filter(|&it| !restarts || it != 0xffff);
                let expected = named.clone().min().zip(named.max()).map(<[u32; 2]>::from);
                assert_eq!(list.extremes(start..end).vertices(restarts), expected);
            }
        }
    }
}
