//! Layouts in wgpu's terms, for fixed-function fetch.

use alloc::vec::Vec;

use super::version::{self, VertexSlot};
use super::wgpu;
use crate::limits::MAX_ATTRIBUTES;
use crate::text::{Text, put};
use crate::{Layout, StepMode};

/// A layout's attributes, then filler: a constant's length cannot depend on a generic.
type Attributes = [wgpu::VertexAttribute; MAX_ATTRIBUTES];

/// Converts the attributes of a layout.
///
/// # Panics
///
/// If fixed-function fetch cannot read the layout.
#[must_use]
pub const fn attributes(layout: &Layout<'_>) -> Attributes {
    assert!(
        layout.divisor == 1,
        "buffer_layout!: fixed-function fetch has no divisor. Pull this buffer, or repeat its elements."
    );
    assert!(
        layout.len() <= MAX_ATTRIBUTES,
        "buffer_layout!: the layout has more attributes than any device fetches. Split it."
    );
    let mut converted = [wgpu::VertexAttribute {
        format: wgpu::VertexFormat::Uint8,
        offset: 0,
        shader_location: 0,
    }; MAX_ATTRIBUTES];
    let mut index = 0;
    while index < layout.len() {
        let attribute = layout.attribute(index);
        let Some(format) = version::vertex_format(attribute.format) else {
            let mut message = Text::<512>::new("buffer_layout!: fixed-function fetch cannot read ");
            let out = &mut message.writer();
            put!(out: {attribute} ", which is " (attribute.format.row().name)
                ". Pull this buffer, or use one of wgpu's formats.");
            panic!("{}", message.as_str());
        };
        converted[index] = wgpu::VertexAttribute {
            format,
            offset: attribute.offset as u64,
            shader_location: attribute.location,
        };
        index += 1;
    }
    converted
}

/// Joins a layout with what [`attributes`] made of it.
#[must_use]
pub const fn buffer_layout<'a>(
    layout: &Layout<'_>,
    attributes: &'a Attributes,
) -> wgpu::VertexBufferLayout<'a> {
    wgpu::VertexBufferLayout {
        array_stride: layout.stride as u64,
        step_mode: match layout.step {
            StepMode::Vertex => wgpu::VertexStepMode::Vertex,
            StepMode::Instance => wgpu::VertexStepMode::Instance,
        },
        attributes: attributes.split_at(layout.len()).0,
    }
}

type Slots<'a> = Vec<VertexSlot<'a>>;

self_cell::self_cell! {
    /// The `buffers` of a vertex state, with the attributes that they borrow.
    pub(super) struct VertexBuffers {
        owner: Vec<Attributes>,
        #[covariant]
        dependent: Slots,
    }
}

impl VertexBuffers {
    /// The layouts must fit the device, which leaves none that [`attributes`] refuses.
    pub(super) fn of(layouts: &[Layout<'_>]) -> Self {
        Self::new(layouts.iter().map(attributes).collect(), |converted| {
            let pairs = layouts.iter().zip(converted);
            pairs
                .map(|(layout, attributes)| version::vertex_slot(buffer_layout(layout, attributes)))
                .collect()
        })
    }

    pub(super) fn slots(&self) -> &[VertexSlot<'_>] {
        self.borrow_dependent()
    }
}
