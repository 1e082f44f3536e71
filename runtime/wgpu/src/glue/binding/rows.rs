//! The values in the rows of parameters, and their bytes.

use alloc::vec::Vec;

use vertex_pull_runtime::reflect::Meaning;

use super::super::programs::draw_plan::DrawPlan;
use super::super::programs::row_layout::RowMember;
use super::ranges::Ranges;
use crate::error::{Count, Error, refuse};

/// The values of every row, checked.
#[derive(Debug, Default)]
pub(crate) struct Rows {
    pub(crate) len: usize,
    /// For each row, a base offset for every slot.
    offsets: Vec<u64>,
    /// For each row, what was given for every member.
    words: Vec<Option<u32>>,
}

impl Rows {
    /// Removes every row, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.len = 0;
        self.offsets.clear();
        self.words.clear();
    }

    /// Starts a row with no values. [`Self::finish_row`] adds it.
    pub(crate) fn start_row(&mut self, plan: &DrawPlan) {
        let rows = self.len + 1;
        self.offsets.resize(rows * plan.slots.len(), 0);
        self.words.resize(rows * plan.row.members.len(), None);
    }

    /// Fills the members of the started row for which `word_for` gives a word.
    pub(crate) fn fill(&mut self, plan: &DrawPlan, word_for: &dyn Fn(&RowMember) -> Option<u32>) {
        let members = &plan.row.members;
        let words = &mut self.words[self.len * members.len()..];
        for (member, word) in members.iter().zip(words) {
            *word = word_for(member).or(*word);
        }
    }

    /// Gives the started row a base offset of `bytes` for the slot `index`.
    pub(crate) fn shift(&mut self, plan: &DrawPlan, index: usize, bytes: u64) -> Result<(), Error> {
        let row = self.len;
        let Some(slot) = plan.slots.get(index) else {
            refuse!(
                Value(plan.label),
                "row {row} has a base offset for slot {index}, and the shader has {}. Slots count \
             from 0.",
                Count(plan.slots.len(), "slot")
            );
        };
        if slot.access.is_none() {
            return Ok(());
        }
        if bytes > 0 && slot.pool.is_some() {
            refuse!(
                Value(plan.label),
                "row {row} moves buffer {index} by {bytes} bytes, but that buffer is a pool. Pick a \
                 mesh with the draw's indices instead."
            );
        }
        // Ignoring this one would draw the wrong mesh.
        if bytes > 0 && !slot.starts_anywhere {
            refuse!(
                Value(plan.label),
                "row {row} moves buffer {index} by {bytes} bytes, but the shader reads no base \
                 offsets. Add the option `base_offsets`."
            );
        }
        if !bytes.is_multiple_of(4) {
            refuse!(
                Value(plan.label),
                "row {row} moves buffer {index} by {bytes} bytes. Move it by a multiple of 4."
            );
        }
        self.offsets[row * plan.slots.len() + index] = bytes;
        Ok(())
    }

    pub(crate) fn finish_row(&mut self, plan: &DrawPlan) -> Result<(), Error> {
        let row = self.len;
        let members = plan.row.members.iter();
        let mut missing = members
            .zip(self.words(plan, row))
            .filter(|it| it.1.is_none());
        if let Some((what, value)) = missing.find_map(|(member, _)| member.requirement()) {
            refuse!(
                Value(plan.label),
                "the shader reads `{what}` from the parameters, and row {row} has no such value. \
                 Give `Value::{value}` in every row of `BindingsBuilder::rows` and \
                 `Bindings::write_rows`."
            );
        }
        self.len += 1;
        Ok(())
    }

    /// The base offset of every slot in a row, from the start of the slot's slice.
    pub(crate) fn offsets(&self, plan: &DrawPlan, row: usize) -> &[u64] {
        &self.offsets[row * plan.slots.len()..][..plan.slots.len()]
    }

    /// What was given for every member of a row.
    fn words(&self, plan: &DrawPlan, row: usize) -> &[Option<u32>] {
        &self.words[row * plan.row.members.len()..][..plan.row.members.len()]
    }

    /// Writes the rows at the start of `bytes`.
    #[expect(clippy::cast_possible_truncation, reason = "sizes are below 4 GiB")]
    pub(crate) fn encode(&self, plan: &DrawPlan, ranges: &Ranges, bytes: &mut [u8]) {
        let chunks = bytes.chunks_exact_mut(plan.row.size as usize);
        for (row, bytes) in chunks.take(self.len).enumerate() {
            for (member, given) in plan.row.members.iter().zip(self.words(plan, row)) {
                let word = match member.meaning {
                    Meaning::BaseOffset(slot) => ranges[slot as usize]
                        .map(|range| (range.lead + self.offsets(plan, row)[slot as usize]) as u32),
                    _ => *given,
                };
                let place = &mut bytes[member.offset as usize..][..4];
                place.copy_from_slice(&word.unwrap_or(0).to_le_bytes());
            }
        }
    }

    /// Checks that the device holds the rows, and that each row stays within the slices.
    pub(crate) fn check(&self, plan: &DrawPlan, ranges: &Ranges) -> Result<(), Error> {
        let max_rows = max_rows(plan);
        if self.len as u64 > max_rows {
            refuse!(
                Value(plan.label),
                "{} rows were given, and a buffer on this device holds {max_rows}. Spread the \
                 draws over several `Bindings`.",
                self.len
            );
        }
        (0..self.len).try_for_each(|row| self.check_row(plan, row, ranges))
    }

    /// Checks that a row exists and stays within the slices.
    pub(crate) fn check_row(
        &self,
        plan: &DrawPlan,
        row: usize,
        ranges: &Ranges,
    ) -> Result<(), Error> {
        if row >= self.len {
            refuse!(
                Value(plan.label),
                "row {row} was chosen, and the bindings have {}. Write a row for every draw \
                 first, with `Bindings::write_rows`.",
                Count(self.len, "row")
            );
        }
        for (index, (range, &offset)) in ranges.iter().zip(self.offsets(plan, row)).enumerate() {
            if let Some(size) = range.map(|it| it.size()).filter(|&size| offset > size) {
                refuse!(
                    Value(plan.label),
                    "row {row} moves buffer {index} by {offset} bytes, past the end of its slice of \
                     {size}. Bind a slice that holds every row's data before you write the rows."
                );
            }
        }
        Ok(())
    }
}

/// Checks that a row's base offset leaves something of one draw's slice.
pub(crate) fn check_offset_in_slice(
    plan: &DrawPlan,
    index: usize,
    offset: u64,
    size: u64,
) -> Result<(), Error> {
    if offset >= size {
        refuse!(
            Value(plan.label),
            "the row moves buffer {index} by {offset} bytes, and the slice for this draw has only \
             {size}. The base offset counts from the start of that slice: give a longer slice, or \
             pick another row."
        );
    }
    Ok(())
}

/// The most rows that fit in one buffer, and that a dynamic offset, which is a `u32`, can reach.
pub(crate) fn max_rows(plan: &DrawPlan) -> u64 {
    let size = plan.limits.buffer.min(u32::MAX.into());
    size.checked_div(plan.row.size).unwrap_or(u64::MAX)
}
