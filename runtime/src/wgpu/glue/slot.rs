//! How a slot's bytes reach the shader, and which slices may stand there.
//!
//! Pulling turns wgpu's vertex validation off, and its bind group validation knows nothing of
//! slots, so the checks here take their place.

use core::num::NonZeroU64;

use super::error::{Count, refuse};
use super::plan::Plan;
use super::slice::{Source, TEXEL_SIZE};
use super::{Error, Slice, wgpu};
use crate::limits::TEXTURE_WIDTH;
use crate::{Fetch, Shader, StepMode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Route {
    /// Its layout is empty, or its stage is not in this program.
    Unused,
    Vertex,
    Storage,
    Texture,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Slot {
    pub(super) route: Route,
    /// `None` for an accessor's buffer, which no draw steps through.
    pub(super) step: Option<StepMode>,
    pub(super) stride: u64,
    pub(super) divisor: u64,
    /// The fewest bytes that hold one element.
    pub(super) extent: u64,
    /// Whether its data may start at any multiple of 4.
    pub(super) starts_anywhere: bool,
    /// Whether the shader's own code reads the index that steps through it.
    pub(super) index_is_read: bool,
}

impl Slot {
    /// The slot as it is unless a bind group has an entry for it.
    pub(super) fn new(shader: &Shader<'_>, index: usize) -> Self {
        let layout = &shader.layouts[index];
        let step = (index < shader.buffers().len()).then_some(layout.step);
        let native = shader.fetch() == Fetch::Native && step.is_some() && !layout.is_empty();
        Self {
            route: if native { Route::Vertex } else { Route::Unused },
            step,
            stride: layout.stride.into(),
            divisor: layout.divisor.into(),
            extent: layout.extent(),
            starts_anywhere: native || shader.has_base_offsets(),
            index_is_read: shader.reads_index(layout.step),
        }
    }

    pub(super) fn usage(&self) -> wgpu::BufferUsages {
        match self.route {
            Route::Vertex => wgpu::BufferUsages::VERTEX,
            Route::Storage => wgpu::BufferUsages::STORAGE,
            Route::Unused | Route::Texture => wgpu::BufferUsages::empty(),
        }
    }

    /// The most bytes that can be bound, a multiple of 4.
    pub(super) fn max_size(&self, limits: &wgpu::Limits) -> u64 {
        // The shader counts a base offset in a `u32`.
        let addressable = u32::MAX.into();
        let size = match self.route {
            Route::Unused | Route::Vertex => limits.max_buffer_size,
            Route::Storage => limits
                .max_storage_buffer_binding_size
                .min(limits.max_buffer_size)
                .min(addressable),
            Route::Texture => {
                let row = u64::from(TEXTURE_WIDTH * TEXEL_SIZE);
                u64::from(limits.max_texture_dimension_2d).min(addressable / row) * row
            }
        };
        size / 4 * 4
    }
}

/// A slice that has passed the checks of its slot.
///
/// ```text
/// 0          start − lead       start                end
/// ├───────────────┼────── lead ───┼───── the slice ───┤
///                 └─────────── the binding ───────────┘ (up to the next multiple of 4)
/// ```
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Bound {
    pub(super) source: Source,
    pub(super) start: u64,
    pub(super) end: u64,
    /// How far before the slice its binding starts. The base offset makes up for it.
    pub(super) lead: u64,
}

impl Bound {
    /// Checks a slice for the slot `index`. An unused slot takes any, and keeps none.
    pub(super) fn new(
        plan: &Plan,
        limits: &wgpu::Limits,
        index: usize,
        slice: Slice<'_>,
    ) -> Result<Option<Self>, Error> {
        let (slot, label) = (&plan.slots[index], &plan.label);
        let Slice { source, start, end } = slice;
        if slot.route == Route::Unused {
            return Ok(None);
        }
        check_source(plan, index, slice)?;
        let lead = match slot.route {
            Route::Storage => start % u64::from(limits.min_storage_buffer_offset_alignment),
            Route::Texture => start,
            Route::Unused | Route::Vertex => 0,
        };
        check_start(label, index, start)?;
        if lead > 0 && !slot.starts_anywhere {
            let rule = match slot.route {
                Route::Texture => "a texture is bound from its first byte".into(),
                _ => alloc::format!(
                    "a storage binding must start at a multiple of {}",
                    limits.min_storage_buffer_offset_alignment
                ),
            };
            refuse!(
                Buffer,
                label,
                "the slice for buffer {index} starts at byte {start}, but {rule}. Add the option \
                 `base_offsets`, or bind the whole and draw parts of it with `set_slices`."
            );
        }
        let size = end - start;
        if size < slot.extent {
            refuse!(
                Buffer,
                label,
                "the slice for buffer {index} has {}, and one element needs {}. Bind at least one \
                 element, even to draw none.",
                Count(size, "byte"),
                slot.extent
            );
        }
        let max_size = slot.max_size(limits).saturating_sub(lead);
        if size > max_size {
            refuse!(
                Buffer,
                label,
                "the slice for buffer {index} has {size} bytes, and the device binds at most \
                 {max_size}. Split it at `Program::max_slice_size()`, or request higher limits."
            );
        }
        if slot.route == Route::Storage && end.next_multiple_of(4) > source.size() {
            refuse!(
                Buffer,
                label,
                "buffer {index} ends at byte {}, inside a word that the shader reads whole. Pad it \
                 to a multiple of 4, as `Program::upload` does.",
                source.size()
            );
        }
        Ok(Some(Self {
            source: source.cloned(),
            start,
            end,
            lead,
        }))
    }

    pub(super) fn size(&self) -> u64 {
        self.end - self.start
    }

    pub(super) fn resource(&self) -> wgpu::BindingResource<'_> {
        match &self.source {
            Source::Buffer(buffer) => self.buffer_resource(buffer),
            Source::Texture(view) => wgpu::BindingResource::TextureView(view),
        }
    }

    /// [`Self::resource`], for as long as the caller's handle of the same buffer lives.
    pub(super) fn buffer_resource<'a>(
        &self,
        buffer: &'a wgpu::Buffer,
    ) -> wgpu::BindingResource<'a> {
        wgpu::BindingResource::Buffer(wgpu::BufferBinding {
            buffer,
            offset: self.start - self.lead,
            size: NonZeroU64::new((self.lead + self.size()).next_multiple_of(4)),
        })
    }
}

pub(super) fn check_count(plan: &Plan, given: usize) -> Result<(), Error> {
    if given != plan.slots.len() {
        refuse!(
            Buffer,
            plan.label,
            "it takes {} and was given {given}. Give one for each slot: the vertex buffers, then \
             the accessors' buffers. An empty slot takes any.",
            Count(plan.slots.len(), "buffer")
        );
    }
    Ok(())
}

pub(super) fn check_start(label: &str, index: usize, start: u64) -> Result<(), Error> {
    if !start.is_multiple_of(4) {
        refuse!(
            Buffer,
            label,
            "the slice for buffer {index} starts at byte {start}. Start it at a multiple of 4."
        );
    }
    Ok(())
}

fn check_source(plan: &Plan, index: usize, slice: Slice<'_>) -> Result<(), Error> {
    let Slice { source, start, end } = slice;
    let slot = &plan.slots[index];
    let (usage, verb) = match slot.route {
        Route::Vertex => ("VERTEX", "fetched natively"),
        _ => ("STORAGE", "bound as a storage buffer"),
    };
    match (source, slot.route) {
        (Source::Buffer(_), Route::Texture) => refuse!(
            Buffer,
            plan.label,
            "buffer {index} is pulled from a texture, but a `wgpu::Buffer` was given. Make it with \
             this program's `upload`, which serves every fetch."
        ),
        (Source::Texture(_), Route::Vertex | Route::Storage) => refuse!(
            Buffer,
            plan.label,
            "buffer {index} is {verb}, but the upload given is a texture. Make it with this \
             program's `upload`, for slot {index}."
        ),
        (Source::Buffer(buffer), _) if !buffer.usage().contains(slot.usage()) => refuse!(
            Buffer,
            plan.label,
            "buffer {index} is {verb}, but lacks the usage `{usage}`. Create it with \
             `Program::buffer_usages()`."
        ),
        _ => {}
    }
    if start > end || end > source.size() {
        refuse!(
            Buffer,
            plan.label,
            "the slice for buffer {index} is bytes {start}..{end} of an upload that has {}. Slice \
             within it.",
            source.size()
        );
    }
    Ok(())
}
