//! Layouts in wgpu's terms, for fixed-function fetch.

use alloc::vec::Vec;

use vertex_pull_runtime::__private::{HELP, MAX_ATTRIBUTES, Text, formats, write_with_format};
use vertex_pull_runtime::{Attribute, Format, Layout, StepMode};

use super::super::version::{self, VertexStateBuffer};
use super::super::wgpu;

/// A layout's attributes, then filler: a constant's length cannot depend on a generic.
type Attributes = [wgpu::VertexAttribute; MAX_ATTRIBUTES];

/// wgpu's name for a format, if it fetches that format.
pub(crate) const fn vertex_format(format: Format) -> Option<wgpu::VertexFormat> {
    macro_rules! convert {
        (native { $($variant:ident $_n:literal $_e:ident $_w:tt $_a:ident;)* } pulled $_p:tt) => {
            match format {
                $(Format::$variant => version::native_format!($variant),)*
                _ => None,
            }
        };
    }
    formats!(convert)
}

/// The layouts that a pipeline declares for these vertex buffers.
///
/// wgpu 29 misnumbers the slots after an empty one, so there an empty slot gets an unread attribute.
pub(crate) fn declared<'a>(buffers: &[Layout<'a>]) -> Vec<Layout<'a>> {
    const UNREAD: Layout<'static> =
        Layout::new(0, StepMode::Vertex, &[Attribute::new(0, Format::Uint8, 0)]);

    let mut layouts = buffers.to_vec();
    if !version::HAS_EMPTY_SLOTS {
        while layouts.pop_if(|layout| layout.is_empty()).is_some() {}
        let attributes = || buffers.iter().flat_map(Layout::attributes);
        let free =
            (0..u32::MAX).filter(|&location| attributes().all(|it| it.location() != location));
        for (layout, location) in layouts.iter_mut().filter(|it| it.is_empty()).zip(free) {
            *layout = UNREAD.at_location(location);
        }
    }
    layouts
}

/// Converts the attributes of a layout.
///
/// # Panics
///
/// If fixed-function fetch cannot read the layout.
#[must_use]
pub const fn attributes(layout: &Layout<'_>) -> Attributes {
    let problem = if layout.pool_layouts().is_some() || layout.is_per_mesh() {
        Some(("has no pools", "pull this buffer"))
    } else if layout.divisor() != 1 {
        Some(("has no divisor", "pull this buffer, or repeat its elements"))
    } else if layout.len() > MAX_ATTRIBUTES {
        Some((
            "has no room for this many attributes",
            "split the layout into several buffers",
        ))
    } else {
        None
    };
    let mut message = Text::<512>::new("buffer_layout!: fixed-function fetch ");
    if let Some((fault, remedy)) = problem {
        message.writer().push(fault);
        fail(message, remedy);
    }
    let mut converted = [wgpu::VertexAttribute {
        format: wgpu::VertexFormat::Uint8,
        offset: 0,
        shader_location: 0,
    }; MAX_ATTRIBUTES];
    let mut index = 0;
    while index < layout.len() {
        let attribute = layout.attribute(index);
        let (Some(format), None) = (vertex_format(attribute.format()), attribute.bit_field())
        else {
            message.writer().push("cannot read ");
            write_with_format(&attribute, &mut message.writer());
            fail(message, "pull this buffer, or use a `wgpu::VertexFormat`");
        };
        converted[index] = wgpu::VertexAttribute {
            format,
            offset: attribute.offset() as u64,
            shader_location: attribute.location(),
        };
        index += 1;
    }
    converted
}

const fn fail(mut fault: Text<512>, remedy: &str) -> ! {
    let mut out = fault.writer();
    out.push(HELP);
    out.push(remedy);
    panic!("{}", fault.as_str());
}

/// Joins a layout with what [`attributes`] made of it.
#[must_use]
pub const fn buffer_layout<'a>(
    layout: &Layout<'_>,
    attributes: &'a Attributes,
) -> wgpu::VertexBufferLayout<'a> {
    wgpu::VertexBufferLayout {
        array_stride: layout.stride() as u64,
        step_mode: match layout.step() {
            StepMode::Vertex => wgpu::VertexStepMode::Vertex,
            StepMode::Instance => wgpu::VertexStepMode::Instance,
        },
        attributes: attributes.split_at(layout.len()).0,
    }
}

type VertexStateBuffers<'a> = Vec<VertexStateBuffer<'a>>;

self_cell::self_cell! {
    /// The `buffers` of a vertex state, with the attributes that they borrow.
    pub(crate) struct VertexBuffers {
        owner: Vec<Attributes>,
        #[covariant]
        dependent: VertexStateBuffers,
    }
}

impl VertexBuffers {
    /// The layouts must have passed the checks in `fit`, or [`attributes`] may panic.
    pub(crate) fn of(buffers: &[Layout<'_>]) -> Self {
        let layouts = declared(buffers);
        Self::new(layouts.iter().map(attributes).collect(), |converted| {
            let pairs = layouts.iter().zip(converted);
            pairs
                .map(|(layout, attributes)| {
                    version::vertex_state_buffer(buffer_layout(layout, attributes))
                })
                .collect()
        })
    }

    pub(crate) fn state(&self) -> &[VertexStateBuffer<'_>] {
        self.borrow_dependent()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "cannot read `normal`, which is oct16\nhelp: pull this buffer")]
    fn a_format_that_is_only_pulled_is_named() {
        let normal = [Attribute::new(1, Format::Oct16, 0).with_name("normal")];
        let _ = attributes(&Layout::new(4, StepMode::Vertex, &normal));
    }

    #[test]
    #[should_panic(
        expected = "cannot read `side`, which is a bit field (`bits = 3`)\nhelp: pull this"
    )]
    fn a_bit_field_is_named() {
        let bits = vertex_pull_runtime::BitField::unsigned(&[3]);
        let side = [Attribute::packed(0, bits, 0).with_name("side")];
        let _ = attributes(&Layout::new(4, StepMode::Vertex, &side));
    }

    #[test]
    #[should_panic(expected = "has no divisor")]
    fn a_divisor_is_refused() {
        let layout = Layout::single(Format::Uint32).with_step(StepMode::Instance);
        let _ = attributes(&layout.with_divisor(2));
    }

    #[test]
    #[should_panic(expected = "has no room for this many attributes")]
    fn too_many_attributes_are_refused() {
        let many = [Attribute::new(0, Format::Uint8, 0); MAX_ATTRIBUTES + 1];
        let _ = attributes(&Layout::new(4, StepMode::Vertex, &many));
    }
}
