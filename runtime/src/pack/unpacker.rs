//! From the attributes of a layout back to the fields of its struct.

use super::Pack;
use super::cursor::Cursor;
use crate::field::FieldFormat;
use crate::field::numbers::{Number, Numbers, Source};

/// Gives the fields of a struct in their order.
#[derive(Debug)]
pub struct Unpacker<'a> {
    element: &'a [u8],
    cursor: Cursor,
    /// The numbers of the current attribute.
    numbers: [f64; 4],
}

impl<'a> Unpacker<'a> {
    #[inline]
    pub(super) fn run<T: Pack>(element: &'a [u8]) -> T {
        T::unpack_fields(&mut Self {
            element,
            cursor: Cursor::new::<T>(),
            numbers: [0.0; 4],
        })
    }

    /// Gives a field that is converted.
    #[inline]
    pub(super) fn convert<T: Numbers>(&mut self) -> T {
        T::collect(&mut Converting(self))
    }

    /// Gives a field whose numbers are stored as they are.
    #[inline]
    pub(super) fn copy_numbers<T: Numbers>(&mut self) -> T {
        T::collect(&mut Copying(self))
    }

    /// Fills a field whose bytes are stored as they are.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the component is a byte")]
    pub(super) fn copy_bytes(&mut self, field: &mut [u8], format: &FieldFormat) {
        for (byte, component) in field.iter_mut().zip(self.cursor.pass_bytes(format)) {
            *byte = component.read_code(self.element) as u8;
        }
    }

    /// Ends an attribute whose format has more components than its fields have numbers.
    #[inline]
    pub fn end_attribute(&mut self) {
        if self.cursor.component > 0 {
            self.cursor.next_attribute();
        }
    }
}

struct Converting<'u, 'a>(&'u mut Unpacker<'a>);

impl Source for Converting<'_, '_> {
    #[inline]
    fn next(&mut self) -> Number {
        let Unpacker {
            element,
            cursor,
            numbers,
        } = &mut *self.0;
        let stop = cursor.stop();
        if cursor.component == 0 {
            *numbers = stop.components.decode(element);
        }
        let value = numbers[cursor.component];
        cursor.component += 1;
        if cursor.component == stop.numbers {
            cursor.next_attribute();
        }
        Number::Value(value)
    }
}

struct Copying<'u, 'a>(&'u mut Unpacker<'a>);

impl Source for Copying<'_, '_> {
    #[inline]
    fn next(&mut self) -> Number {
        let component = self.0.cursor.pass_number();
        Number::Bits(component.read_code(self.0.element))
    }
}
