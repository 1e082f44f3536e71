//! The rows of parameters on the device.

use alloc::vec::Vec;

use super::error::{Count, refuse};
use super::plan::Plan;
use super::row::Rows;
use super::slot::Bound;
use super::wgpu::util::DeviceExt as _;
use super::{Error, Program, wgpu};
use crate::reflect::Meaning;

/// A uniform buffer with a row for each draw.
#[derive(Debug, Default)]
pub(super) struct Table {
    /// `None` if the shader reads no parameters.
    pub(super) buffer: Option<wgpu::Buffer>,
    /// Kept, so that writing as many rows again allocates nothing.
    staging: Vec<u8>,
}

impl Table {
    /// Puts the rows in a new buffer, no smaller than the last. That takes no queue, and leaves
    /// alone the draws that have been recorded.
    pub(super) fn replace(&mut self, program: &Program, rows: &Rows, slots: &[Option<Bound>]) {
        let plan = program.plan();
        if plan.row.size == 0 {
            return;
        }
        let old_size = self.buffer.as_ref().map_or(0, wgpu::Buffer::size);
        let capacity = (rows.len.next_power_of_two() as u64).min(max_rows(program));
        self.encode(plan, rows, slots, old_size.max(capacity * plan.row.size));
        let label = alloc::format!("{} parameters", plan.label);
        let descriptor = wgpu::util::BufferInitDescriptor {
            label: Some(&label),
            contents: &self.staging,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
        };
        self.buffer = Some(program.device().create_buffer_init(&descriptor));
    }

    /// Writes the rows, and says whether they needed a new buffer.
    pub(super) fn write(
        &mut self,
        program: &Program,
        queue: &wgpu::Queue,
        rows: &Rows,
        slots: &[Option<Bound>],
    ) -> bool {
        let Some(buffer) = self.buffer.clone() else {
            return false;
        };
        let size = rows.len as u64 * program.plan().row.size;
        let grows = size > buffer.size();
        if grows {
            self.replace(program, rows, slots);
        } else {
            self.encode(program.plan(), rows, slots, size);
            queue.write_buffer(&buffer, 0, &self.staging);
        }
        grows
    }

    #[expect(
        clippy::cast_possible_truncation,
        reason = "`check` and `Slot::max_size` keep the table and every binding below 4 GiB"
    )]
    fn encode(&mut self, plan: &Plan, rows: &Rows, slots: &[Option<Bound>], size: u64) {
        self.staging.clear();
        self.staging.resize(size as usize, 0);
        let chunks = self.staging.chunks_exact_mut(plan.row.size as usize);
        for (row, bytes) in chunks.take(rows.len).enumerate() {
            for (member, given) in plan.row.members.iter().zip(rows.words(plan, row)) {
                let word = match member.meaning {
                    Meaning::BaseOffset(slot) => slots[slot as usize]
                        .as_ref()
                        .map(|bound| (bound.lead + rows.offsets(plan, row)[slot as usize]) as u32),
                    _ => *given,
                };
                let place = &mut bytes[member.offset as usize..][..4];
                place.copy_from_slice(&word.unwrap_or(0).to_le_bytes());
            }
        }
    }
}

/// A dynamic offset is a `u32`.
fn max_rows(program: &Program) -> u64 {
    let size = program.limits().max_buffer_size.min(u32::MAX.into());
    size.checked_div(program.plan().row.size)
        .unwrap_or(u64::MAX)
}

/// Checks that the device holds the rows, and that each stays within the slices.
pub(super) fn check(program: &Program, rows: &Rows, slots: &[Option<Bound>]) -> Result<(), Error> {
    let max_rows = max_rows(program);
    if rows.len as u64 > max_rows {
        refuse!(
            Value,
            program.plan().label,
            "{} rows were given, and a buffer on this device holds {max_rows}. Spread the draws \
             over several `Bindings`.",
            rows.len
        );
    }
    (0..rows.len).try_for_each(|row| check_row(program.plan(), rows, row, slots))
}

/// Checks that a row exists and stays within the slices.
pub(super) fn check_row(
    plan: &Plan,
    rows: &Rows,
    row: usize,
    slots: &[Option<Bound>],
) -> Result<(), Error> {
    if row >= rows.len {
        refuse!(
            Value,
            plan.label,
            "row {row} was chosen, and the bindings have {}. Write a row for every draw first.",
            Count(rows.len, "row")
        );
    }
    for (index, (bound, &offset)) in slots.iter().zip(rows.offsets(plan, row)).enumerate() {
        if let Some(bound) = bound
            && offset > bound.size()
        {
            refuse!(
                Value,
                plan.label,
                "row {row} moves buffer {index} by {offset} bytes, past the end of its slice of \
                 {}. Bind a slice that holds every row's data before you write the rows.",
                bound.size()
            );
        }
    }
    Ok(())
}
