//! Walking a layout in the order of its struct's numbers.

use crate::attribute::Attribute;
use crate::field::FieldFormat;
use crate::format::components::{Component, Encoding};
use crate::layout::Layout;

/// The place of the next number in a layout.
#[derive(Debug)]
pub(super) struct Cursor {
    layout: Layout<'static>,
    attribute: usize,
    pub(super) component: usize,
}

impl Cursor {
    pub(super) fn new(layout: Layout<'static>) -> Self {
        Self {
            layout,
            attribute: 0,
            component: 0,
        }
    }

    #[inline]
    pub(super) fn attribute(&self) -> Attribute {
        self.layout.attribute(self.attribute)
    }

    #[inline]
    pub(super) fn next_attribute(&mut self) {
        self.attribute += 1;
        self.component = 0;
    }

    /// Moves past one number that is stored as it is. Returns its attribute's offset and its bits.
    #[inline]
    pub(super) fn pass_number(&mut self) -> (usize, Component) {
        let attribute = self.attribute();
        let components = attribute.components();
        let component = components.each[self.component];
        self.component += 1;
        if self.component == components.count as usize {
            self.next_attribute();
        }
        (attribute.offset as usize, component)
    }

    /// Moves past a field of this format that is stored as it is. Gives the offset and the bits of
    /// each of its bytes, or nothing if it has no attribute and so nothing to keep.
    #[inline]
    pub(super) fn pass_bytes(
        &mut self,
        format: &FieldFormat,
    ) -> impl Iterator<Item = (usize, Component)> + use<> {
        let count = format.len() as usize;
        let first_bit =
            (count > 0).then(|| self.attribute().first_bit() - format.attribute(0).first_bit());
        self.attribute += count;
        first_bit.into_iter().flat_map(|first_bit| {
            let byte = Component {
                first_bit: (first_bit % 8) as u32,
                width: 8,
                encoding: Encoding::Uint,
            };
            ((first_bit / 8) as usize..).map(move |offset| (offset, byte))
        })
    }
}
