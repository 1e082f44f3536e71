//! Walking a layout in the order of its struct's numbers.

use super::Pack;
use super::stop::Stop;
use crate::field::FieldFormat;
use crate::format::components::{Component, Encoding};
use crate::layout::Layout;
use crate::layout::attribute::Attribute;
use crate::layout::limits::saturate;

/// The place of the next number in a layout.
#[derive(Debug)]
pub(super) struct Cursor {
    layout: &'static Layout<'static>,
    stops: &'static [Stop],
    pub(super) attribute: usize,
    pub(super) component: usize,
}

impl Cursor {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new<T: Pack>() -> Self {
        Self {
            layout: &T::PACKED_LAYOUT,
            stops: const { &Stop::all(&T::PACKED_LAYOUT) },
            attribute: 0,
            component: 0,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn attribute(&self) -> Attribute {
        self.layout.attribute(self.attribute)
    }

    #[expect(
        clippy::inline_always,
        reason = "it runs for each number, in debug builds too"
    )]
    #[inline(always)]
    pub(super) fn stop(&self) -> &'static Stop {
        &self.stops[self.attribute]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn next_attribute(&mut self) {
        self.attribute += 1;
        self.component = 0;
    }

    /// Moves past one number that is stored as it is, and returns its bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn pass_number(&mut self) -> Component {
        let components = &self.stop().components;
        let component = components.each[self.component];
        self.component += 1;
        if self.component == components.count as usize {
            self.next_attribute();
        }
        component
    }

    /// Moves past a field of this format that is stored as it is. Gives the bits of each of its
    /// bytes, or nothing if it has no attribute and so nothing to keep.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn pass_bytes(
        &mut self,
        format: &FieldFormat,
    ) -> impl Iterator<Item = Component> + use<> {
        let count = format.len() as usize;
        let bytes = if count == 0 {
            0..0
        } else {
            let first_bit = self.attribute().first_bit() - format.attribute(0).first_bit();
            saturate(first_bit)..u32::MAX
        };
        self.attribute += count;
        bytes.step_by(8).map(|first_bit| Component {
            first_bit,
            width: 8,
            encoding: Encoding::Uint,
        })
    }
}
