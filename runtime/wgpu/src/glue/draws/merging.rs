//! The arithmetic of `merge_instances`: from a range of instances to the ranges of one draw.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::super::programs::draw_plan::{DrawPlan, PORTABLE_VERTICES};
use crate::error::{Count, Error, refuse};

const WITHOUT_INDICES: &str = ", or use `Instances::new`, which needs no index buffer";

/// How the instances of one program are drawn.
#[derive(Clone, Debug)]
pub(crate) struct Merging {
    pub(crate) label: String,
    is_merged: bool,
    vertices: u32,
    /// What a draw counts for each instance: its vertices, or the indices of its pattern.
    count: u32,
    /// The end of the last range of instances that can be drawn.
    pub(crate) capacity: u32,
    /// The largest capacity that the device allows.
    most: u32,
}

/// The arguments of `draw`, or those of `draw_indexed` with a base vertex of 0.
pub(crate) struct DrawRanges {
    /// The vertices, or the indices.
    pub(crate) counted: Range<u32>,
    pub(crate) instances: Range<u32>,
}

/// The contents of an index buffer.
pub(crate) struct Indices {
    pub(crate) bytes: Vec<u8>,
    /// Whether an index has 16 bits, and not 32.
    pub(crate) are_narrow: bool,
}

impl Merging {
    /// For draws without indices.
    pub(crate) fn new(plan: &DrawPlan) -> Result<Self, Error> {
        let Some(vertices) = plan.vertices_per_instance else {
            refuse!(
                Draw(plan.label),
                "the shader does not say how many vertices an instance has. Add the option \
                 `merge_instances`."
            );
        };
        Ok(Self {
            label: plan.label.clone(),
            is_merged: plan.is_merged,
            vertices,
            count: vertices,
            capacity: u32::MAX / vertices,
            most: u32::MAX / vertices,
        })
    }

    /// For draws of up to `capacity` instances, each with the indices `pattern`.
    ///
    /// A merged draw has the pattern once for each instance, with that instance's first vertex added.
    /// It then needs no base vertex, which WebGL2 lacks.
    pub(crate) fn indexed(
        plan: &DrawPlan,
        pattern: &[u32],
        capacity: u32,
    ) -> Result<(Self, Indices), Error> {
        let unindexed = Self::new(plan)?;
        let vertices = unindexed.vertices;
        let Some(count) = u32::try_from(pattern.len()).ok().filter(|&count| count > 0) else {
            refuse!(
                Draw(plan.label),
                "the pattern has {} indices. Give the indices of one instance, as in `[0, 1, 2, \
                 1, 3, 2]`.",
                pattern.len()
            );
        };
        if let Some(index) = pattern.iter().find(|&&index| index >= vertices) {
            refuse!(
                Draw(plan.label),
                "the pattern has the index {index}, but `merge_instances = {vertices}` gives an \
                 instance the vertices 0 to {}. Lower the index, or raise the option.",
                vertices - 1
            );
        }
        // This limit is the same under every fetch, so that a fallback refuses nothing new.
        let in_a_buffer = u32::try_from(plan.limits.buffer / (4 * u64::from(count)));
        let held = (u32::MAX / count.max(vertices)).min(in_a_buffer.unwrap_or(u32::MAX));
        let reached = match plan.limits.has_full_indices {
            Some(true) => held,
            _ if plan.is_merged => PORTABLE_VERTICES / vertices,
            _ => held,
        };
        let most = held.min(reached);
        if capacity > most {
            let (cause, remedy) = match plan.limits.has_full_indices {
                _ if capacity > unindexed.most => ("a draw counts vertices for", ""),
                None if capacity <= held => (
                    "without `FULL_DRAW_INDEX_UINT32` an index is below 2^24, which is enough for",
                    ", or give the adapter's flags to `ProgramBuilder::downlevel`",
                ),
                Some(false) if reached < held => (
                    "the device lacks `FULL_DRAW_INDEX_UINT32`, and has indices for",
                    WITHOUT_INDICES,
                ),
                _ => (
                    "an index buffer on this device serves the pattern for",
                    WITHOUT_INDICES,
                ),
            };
            refuse!(
                Draw(plan.label),
                "the capacity is {}, but {cause} at most {most}. Lower the capacity{remedy}.",
                Count(capacity, "instance")
            );
        }

        let copies = if plan.is_merged { capacity.max(1) } else { 1 };
        // The index 65535 stays out of a narrow buffer, because WebGL2 always takes it as a restart.
        let are_narrow = u16::try_from(copies * vertices).is_ok();
        let width = if are_narrow { 2 } else { 4 };
        let mut bytes = Vec::with_capacity(copies as usize * pattern.len() * width);
        for instance in 0..copies {
            for index in pattern {
                bytes.extend_from_slice(&(instance * vertices + index).to_le_bytes()[..width]);
            }
        }
        let merging = Self {
            count,
            capacity,
            most,
            ..unindexed
        };
        Ok((merging, Indices { bytes, are_narrow }))
    }

    /// The next capacity, when `count` instances do not fit the current one.
    pub(crate) fn grown(&self, count: u32) -> u32 {
        self.capacity.saturating_mul(2).min(self.most).max(count)
    }

    /// The ranges of the draw that stands for `instances`.
    pub(crate) fn ranges(&self, instances: Range<u32>) -> Result<DrawRanges, Error> {
        let Range { start, end } = instances;
        if start > end || end > self.capacity {
            let remedy = if start <= end && end <= self.most {
                ", or call `Instances::reserve` first"
            } else {
                ""
            };
            refuse!(
                Draw(self.label),
                "the draw asks for the instances {start}..{end}, but only 0..{} can be drawn. \
                 Draw a range within that{remedy}.",
                self.capacity
            );
        }
        Ok(if self.is_merged {
            DrawRanges {
                counted: start * self.count..end * self.count,
                instances: 0..1,
            }
        } else {
            DrawRanges {
                counted: 0..self.count,
                instances,
            }
        })
    }
}
