//! A bind group, with what must be checked each time that it is set.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use smallvec::SmallVec;

use super::super::data::counted_view::CountedView;
use super::super::data::memory::Memory;
use super::super::data::source::Source;
use super::super::encoder::Command;
use super::super::programs::compatible::buffer_type;
use super::super::wgpu;
use super::resource_checks::bound_size;
use crate::error::{Count, Error, refuse};

#[derive(Clone, Debug)]
pub(crate) struct MadeGroup {
    pub(crate) index: u32,
    pub(crate) raw: wgpu::BindGroup,
    /// One for each entry that has a dynamic offset. `None` selects the row of parameters.
    pub(crate) windows: Vec<Option<Window>>,
    pub(crate) notes: Notes,
}

/// A binding that a dynamic offset moves from one value to the next.
#[derive(Clone, Debug)]
pub(crate) struct Window {
    name: String,
    alignment: u32,
    stride: u64,
    count: u64,
}

impl Window {
    /// For a binding that has a dynamic offset. Returns `None` if `ty` is not a buffer.
    pub(crate) fn new(
        name: String,
        ty: wgpu::BindingType,
        binding: &wgpu::BufferBinding<'_>,
        limits: &wgpu::Limits,
    ) -> Option<Self> {
        let alignment = match buffer_type(ty)? {
            wgpu::BufferBindingType::Uniform => limits.min_uniform_buffer_offset_alignment,
            wgpu::BufferBindingType::Storage { .. } => limits.min_storage_buffer_offset_alignment,
        };
        let size = bound_size(binding);
        let stride = size.max(1).next_multiple_of(alignment.into());
        let room = binding.buffer.size().saturating_sub(binding.offset + size);
        let count = room.min(u32::MAX.into()) / stride + 1;
        Some(Self {
            name,
            alignment,
            stride,
            count,
        })
    }
}

/// What `CountedView` and `Storage` tell about the resources of a group, and wgpu's handles do not.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    pub(crate) counts: Vec<TextureCounts>,
    pub(crate) borrowed: Vec<BorrowedVertices>,
}

/// The answers to `textureNumLevels` and `textureNumSamples` for one binding.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextureCounts {
    /// The group and the binding.
    pub(crate) place: (u32, u32),
    pub(crate) levels: u32,
    pub(crate) samples: u32,
}

impl TextureCounts {
    pub(crate) fn new(place: (u32, u32), view: &CountedView) -> Self {
        Self {
            place,
            levels: view.levels(),
            samples: view.samples(),
        }
    }
}

/// A binding of `Vertices::storage`, which cannot follow the vertices.
#[derive(Clone, Debug)]
pub(crate) struct BorrowedVertices {
    pub(crate) name: &'static str,
    pub(crate) source: Arc<dyn Source>,
    pub(crate) buffer: wgpu::Buffer,
    pub(crate) size: u64,
}

impl Notes {
    /// Checks that no `Vertices` have outgrown their binding.
    #[inline]
    pub(crate) fn check(&self, label: &str, group: u32) -> Result<(), Error> {
        for borrowed in &self.borrowed {
            let now = borrowed.source.now();
            if now.memory.as_ref() != Memory::Buffer(&borrowed.buffer) || now.len > borrowed.size {
                refuse!(
                    Resource(label),
                    "`{}` of group {group} is the `storage()` or `mask()` of elements of `{}`, which \
                     have grown since. Make that call again, and create the group again.",
                    borrowed.name,
                    borrowed.source.description().name
                );
            }
        }
        Ok(())
    }
}

/// Checks that `elements` has a value of each window of `groups`.
#[inline]
pub(crate) fn check_groups<'g>(
    label: &str,
    groups: impl Iterator<Item = &'g MadeGroup> + Clone,
    elements: &[usize],
) -> Result<(), Error> {
    let mut given = elements.iter();
    let mut is_short = false;
    for group in groups.clone() {
        group.notes.check(label, group.index)?;
        for Window { name, count, .. } in group.windows.iter().flatten() {
            match given.next() {
                Some(&element) if element as u64 >= *count => refuse!(
                    Resource(label),
                    "`at` picks value {element} of {name} in group {}, which has {}. Pick a lower \
                     one. In a buffer of your own, bind the `size` of one value.",
                    group.index,
                    Count(*count, "value")
                ),
                next => is_short |= next.is_none(),
            }
        }
    }
    if is_short || given.len() > 0 {
        let names = groups.flat_map(|group| {
            let windows = group.windows.iter().flatten();
            windows.map(|it| alloc::format!("{} of group {}", it.name, group.index))
        });
        let names: Vec<_> = names.collect();
        refuse!(
            Resource(label),
            "the bindings take {} and were given {}. Give `Bindings::at` an element for each: {}.",
            Count(names.len(), "dynamic offset"),
            elements.len(),
            if names.is_empty() {
                "the option `dynamic_offset` marks a binding that has one".into()
            } else {
                names.join(", ")
            }
        );
    }
    Ok(())
}

impl MadeGroup {
    /// Checks offsets in bytes, which are easily mistaken for the elements of `at`.
    pub(crate) fn check_offsets(&self, label: &str, offsets: &[u32]) -> Result<(), Error> {
        for (window, offset) in self.windows.iter().flatten().zip(offsets) {
            if !offset.is_multiple_of(window.alignment) {
                refuse!(
                    Resource(label),
                    "the dynamic offset for {} is {offset}, but it counts bytes and must be a multiple \
                     of {}. For the value `i` of a `Uniform`, give its `offset(i)`.",
                    window.name,
                    window.alignment
                );
            }
        }
        Ok(())
    }

    /// Sets the group. Takes from `elements`, which have been checked, one for each window.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "`count` bounds it")]
    pub(crate) fn record(
        &self,
        elements: &mut core::slice::Iter<'_, usize>,
        row_offset: u32,
        mut record: impl FnMut(Command<'_>),
    ) {
        let offsets = self.windows.iter().map(|window| match window {
            Some(window) => elements.next().map_or(0, |&it| it as u64 * window.stride) as u32,
            None => row_offset,
        });
        // WebGPU's default limits allow 12.
        let offsets: SmallVec<[u32; 12]> = offsets.collect();
        record(Command::Group(self.index, &self.raw, &offsets));
    }
}
