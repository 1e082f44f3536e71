//! The rows of parameters on the device.

use alloc::vec::Vec;

use super::super::data::allocation::create_buffer;
use super::super::programs::program::Program;
use super::super::wgpu;
use super::ranges::Ranges;
use super::rows::{Rows, max_rows};
use crate::error::Error;

/// A uniform buffer with a row for each draw.
#[derive(Debug, Default)]
pub(crate) struct ParameterBuffer {
    /// `None` if the shader reads no parameters.
    pub(crate) buffer: Option<wgpu::Buffer>,
    /// Kept between writes, so that writing as many rows again allocates nothing.
    staging: Vec<u8>,
}

impl ParameterBuffer {
    /// Writes the rows, and returns whether that took a new buffer. Without a queue it always does,
    /// which leaves recorded draws as they are. The buffer never shrinks.
    #[expect(clippy::cast_possible_truncation, reason = "`max_rows` bounds it")]
    pub(crate) fn write(
        &mut self,
        program: &Program,
        queue: Option<&wgpu::Queue>,
        rows: &Rows,
        ranges: &Ranges,
    ) -> Result<bool, Error> {
        let plan = &program.plan().draw;
        if plan.row.size == 0 {
            return Ok(false);
        }
        let mut encode = |size: u64| {
            self.staging.clear();
            self.staging.resize(size as usize, 0);
            rows.encode(plan, ranges, &mut self.staging);
        };
        let size = rows.len as u64 * plan.row.size;
        let old_size = self.buffer.as_ref().map_or(0, wgpu::Buffer::size);
        if let Some((queue, buffer)) = queue.zip(self.buffer.as_ref())
            && size <= old_size
        {
            encode(size);
            queue.write_buffer(buffer, 0, &self.staging);
            return Ok(false);
        }
        let capacity = (rows.len.next_power_of_two() as u64).min(max_rows(plan));
        let size = old_size.max(capacity * plan.row.size);
        encode(size);
        let label = alloc::format!("{} parameters", plan.label);
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let parts = [(0, self.staging.as_slice())];
        self.buffer = Some(create_buffer(program.device(), &label, usage, size, parts)?);
        Ok(true)
    }
}
