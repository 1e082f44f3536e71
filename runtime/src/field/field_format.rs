//! The attributes that follow from the type of a field.

use crate::format::Format;
use crate::layout::Layout;
use crate::layout::attribute::{Attribute, Width};
use crate::layout::limits;

/// The attributes of one field: see [`VertexField`](super::VertexField).
#[derive(Clone, Copy, Debug)]
pub struct FieldFormat(pub(crate) FieldShape);

#[derive(Clone, Copy, Debug)]
pub(crate) enum FieldShape {
    Single(Format),
    Columns {
        format: Format,
        count: u32,
        stride: u32,
    },
    /// A nested struct, moved to location 0.
    Struct(Layout<'static>),
    Array {
        element: &'static FieldFormat,
        len: u32,
        stride: u32,
    },
    /// More numbers than a vector has. How to split them is for the user to say.
    Unsplit {
        scalar: Format,
        len: u32,
    },
}

impl FieldFormat {
    /// One attribute at the start of the field.
    ///
    /// If `format` has one component and is as large as the type, an array of up to four of the
    /// type is one attribute too, as `[f32; 3]` is.
    #[must_use]
    pub const fn single(format: Format) -> Self {
        Self(FieldShape::Single(format))
    }

    /// `count` attributes at consecutive locations, `stride` bytes apart: a matrix.
    #[must_use]
    pub const fn columns(format: Format, count: u32, stride: u32) -> Self {
        Self(FieldShape::Columns {
            format,
            count,
            stride,
        })
    }

    pub(super) const fn nested(layout: Layout<'static>) -> Self {
        Self(FieldShape::Struct(layout.at_location(0)))
    }

    /// An array of `len` elements of `size` bytes.
    pub(crate) const fn array(element: &'static Self, size: usize, len: usize) -> Self {
        let stride = saturate(element.size(size));
        let len = saturate(len);
        match element.0 {
            FieldShape::Single(scalar)
                if len > 0 && scalar.components() == 1 && scalar.size() == stride =>
            {
                match vector(scalar, len) {
                    // Not `Single`, so that `[[f32; 1]; 3]` is three columns.
                    Some(format) => Self::columns(format, 1, 0),
                    None => Self(FieldShape::Unsplit { scalar, len }),
                }
            }
            _ => Self(FieldShape::Array {
                element,
                len,
                stride,
            }),
        }
    }

    /// What is left inside any arrays.
    pub(super) const fn innermost(&self) -> &FieldShape {
        match &self.0 {
            FieldShape::Array { element, .. } => element.innermost(),
            shape => shape,
        }
    }

    /// The bytes that a type of `size` bytes stands for: a mirror has the size of the original.
    pub(super) const fn size(&self, size: usize) -> usize {
        match self.0 {
            FieldShape::Struct(layout) => layout.stride as usize,
            FieldShape::Array { len, stride, .. }
                if matches!(self.innermost(), FieldShape::Struct(_)) =>
            {
                (len as usize).saturating_mul(stride as usize)
            }
            _ => size,
        }
    }

    /// The number of attributes.
    pub(crate) const fn len(&self) -> u32 {
        match self.0 {
            FieldShape::Single(_) | FieldShape::Unsplit { .. } => 1,
            FieldShape::Columns { count, .. } => count,
            FieldShape::Struct(layout) => saturate(layout.len()),
            FieldShape::Array { element, len, .. } => len.saturating_mul(element.len()),
        }
    }

    /// The number of locations from the first attribute to the last, gaps included.
    const fn locations(&self) -> u32 {
        match self.0 {
            FieldShape::Struct(layout) => {
                let mut end = 0;
                let mut index = 0;
                while index < layout.len() {
                    let location = layout.attribute(index).location;
                    if location >= end {
                        end = location.saturating_add(1);
                    }
                    index += 1;
                }
                end
            }
            FieldShape::Array { element, len, .. } => len.saturating_mul(element.locations()),
            _ => self.len(),
        }
    }

    /// One attribute, with its location and offset counted from the field's.
    ///
    /// Numbers saturate, which puts them past a limit that the caller checks.
    pub(crate) const fn attribute(&self, index: u32) -> Attribute {
        match self.0 {
            FieldShape::Single(format) | FieldShape::Unsplit { scalar: format, .. } => {
                Attribute::new(0, format, 0).inferred(1)
            }
            FieldShape::Columns {
                format,
                count,
                stride,
            } => Attribute::new(index, format, index.saturating_mul(stride)).inferred(count),
            FieldShape::Struct(layout) => {
                let mut attribute = layout.attribute(index as usize);
                // The `0` of a newtype says less than the name of the field that holds it.
                if layout.len() == 1 && matches!(attribute.origin.field.as_bytes(), b"0") {
                    attribute.origin.field = "";
                }
                attribute
            }
            FieldShape::Array {
                element,
                len,
                stride,
            } => {
                let nth = index / element.len();
                let mut attribute = element.attribute(index % element.len());
                let location = nth.saturating_mul(element.locations());
                attribute.location = attribute.location.saturating_add(location);
                attribute.offset = attribute.offset.saturating_add(nth.saturating_mul(stride));
                if attribute.origin.column.is_none() {
                    attribute.origin.column = Some(nth);
                }
                // An array of vectors is a matrix. An array of structs with named fields is not.
                if matches!(attribute.width, Width::OfVector) && attribute.name().is_none() {
                    attribute = attribute.inferred(len);
                }
                attribute
            }
        }
    }
}

/// The format of `len` components, each like the one of `scalar`.
pub(super) const fn vector(scalar: Format, len: u32) -> Option<Format> {
    let encoding = scalar.info().encoding as u8;
    let size = scalar.size().saturating_mul(len);
    let mut rest = Format::ALL;
    // The table has each plain format before any other of the same encoding, count and size.
    while let [format, tail @ ..] = rest {
        let info = format.info();
        if info.components.count == len && info.size == size && info.encoding as u8 == encoding {
            return Some(*format);
        }
        rest = tail;
    }
    None
}

pub(crate) const fn saturate(number: usize) -> u32 {
    limits::saturate(number as u64)
}
