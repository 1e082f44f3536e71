//! Which byte ranges a slot can bind.

use core::ops::Range;

use vertex_pull_runtime::__private::SlotAccess::{Native, Storage, Texture, WritableStorage};

use super::super::programs::draw_plan::DrawPlan;
use crate::error::{Count, Error, refuse};

/// The range of a slice that has passed the checks of its slot.
///
/// ```text
/// 0          start − lead       start                end
/// ├───────────────┼────── lead ───┼───── the slice ───┤
///                 └─────────── the binding ───────────┘ (up to the next multiple of 4)
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BoundRange {
    pub(crate) start: u64,
    pub(crate) end: u64,
    /// How far before the slice the binding starts. The shader's base offset skips these bytes.
    pub(crate) lead: u64,
}

impl BoundRange {
    /// Checks a range of a buffer or texture of `capacity` bytes, for the slot `index`.
    pub(crate) fn new(
        plan: &DrawPlan,
        index: usize,
        Range { start, end }: Range<u64>,
        capacity: u64,
    ) -> Result<Self, Error> {
        let DrawPlan { label, limits, .. } = plan;
        let slot = &plan.slots[index];
        if start > end || end > capacity {
            refuse!(
                Buffer(label),
                "the slice for buffer {index} is bytes {start}..{end} of vertices that have \
                 {capacity} bytes. Keep the slice within the vertices."
            );
        }
        let lead = match slot.access {
            Some(Storage | WritableStorage) => start % limits.storage_alignment,
            Some(Texture) => start,
            None | Some(Native) => 0,
        };
        check_start(label, index, start)?;
        if lead > 0 && !slot.starts_anywhere {
            let rule = match slot.access {
                Some(Texture) => "a texture is bound from its first byte".into(),
                _ => alloc::format!(
                    "a storage binding must start at a multiple of {}",
                    limits.storage_alignment
                ),
            };
            refuse!(
                Buffer(label),
                "the slice for buffer {index} starts at byte {start}, but {rule}. Add the option \
                 `base_offsets`, or bind the whole buffer and draw parts of it with \
                 `Bindings::sliced`."
            );
        }
        let size = end - start;
        // wgpu takes a vertex buffer of any size, and checks each draw against it.
        if size < slot.extent && slot.access != Some(Native) {
            refuse!(
                Buffer(label),
                "the slice for buffer {index} has {}, and one element needs {}. Bind at least one \
                 element, even to draw none.",
                Count(size, "byte"),
                slot.extent
            );
        }
        let max_size = slot.max_size(limits).saturating_sub(lead);
        if size > max_size {
            refuse!(
                Buffer(label),
                "the slice for buffer {index} has {size} bytes, and the device binds at most \
                 {max_size}. Split it at `Program::max_slice_size()`, or request higher limits."
            );
        }
        if matches!(slot.access, Some(Storage | WritableStorage))
            && end.next_multiple_of(4) > capacity
        {
            refuse!(
                Buffer(label),
                "buffer {index} ends at byte {capacity}, but the shader reads whole 4-byte \
                 words. Pad the buffer to a multiple of 4, as `Vertices` does."
            );
        }
        Ok(Self { start, end, lead })
    }

    /// The bytes of a storage binding that holds the slice.
    pub(crate) fn binding(&self) -> Range<u64> {
        self.start - self.lead..self.end.next_multiple_of(4)
    }
}

#[inline]
pub(crate) fn check_count(label: &str, slots: usize, given: usize) -> Result<(), Error> {
    if given != slots {
        refuse!(
            Buffer(label),
            "the shader takes {} and was given {given}. Bind one slice for each vertex buffer, \
             and then one for each accessor's buffer. For an empty layout, any slice will do.",
            Count(slots, "buffer")
        );
    }
    Ok(())
}

pub(crate) fn check_start(label: &str, index: usize, start: u64) -> Result<(), Error> {
    if !start.is_multiple_of(4) {
        refuse!(
            Buffer(label),
            "the slice for buffer {index} starts at byte {start}. Start it at a multiple of 4."
        );
    }
    Ok(())
}
