//! From the fields of a struct to the attributes of its layout.

use super::Pack;
use super::cursor::Cursor;
use super::mesh::{Bounds, MeshRange};
use super::out_of_range::OutOfRange;
use crate::bit_field::Coding;
use crate::field::FieldFormat;
use crate::field::numbers::{Numbers, Sink};

/// What becomes of each attribute's numbers.
#[derive(Debug)]
pub(super) enum Job<'a> {
    /// They are written to an element. The ranges are those of the attributes still to come.
    Write(&'a mut [u8], &'a [MeshRange]),
    /// The first number that is out of range is reported.
    Check(&'a mut Result<(), OutOfRange>),
    /// They widen the bounds of the attributes still to come that have `range = mesh`.
    Measure(core::slice::IterMut<'a, Bounds>),
    /// The first field that has a range and a number that is not finite is named.
    FindNonFinite(&'a mut Option<&'static str>),
}

/// Takes the fields of a struct in their order.
#[derive(Debug)]
pub struct Packer<'a> {
    job: Job<'a>,
    cursor: Cursor,
    /// The numbers of the current attribute so far, then the rest of (0, 0, 0, 1).
    numbers: [f64; 4],
}

const FILLER: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

impl<'a> Packer<'a> {
    #[inline]
    pub(super) fn run<T: Pack>(value: &T, job: Job<'a>) {
        value.pack_fields(&mut Self {
            job,
            cursor: Cursor::new(T::PACKED_LAYOUT),
            numbers: FILLER,
        });
    }

    /// Takes a field that is converted.
    #[inline]
    pub(super) fn convert<T: Numbers>(&mut self, field: &T) {
        field.each(&mut Converting(self));
    }

    /// Takes a field whose numbers are stored as they are.
    #[inline]
    pub(super) fn copy_numbers<T: Numbers>(&mut self, field: &T) {
        field.each(&mut Copying(self));
    }

    /// Takes a field whose bytes are stored as they are.
    #[inline]
    pub(super) fn copy_bytes(&mut self, field: &[u8], format: &FieldFormat) {
        let places = self.cursor.pass_bytes(format);
        if let Job::Write(element, _) = &mut self.job {
            for (&byte, (offset, component)) in field.iter().zip(places) {
                component.write_code(byte.into(), &mut element[offset..]);
            }
        }
    }

    /// Ends an attribute whose format has more components than its fields have numbers.
    #[inline]
    pub fn end_attribute(&mut self) {
        if self.cursor.component == 0 {
            return;
        }
        let attribute = self.cursor.attribute();
        let mut numbers = core::mem::replace(&mut self.numbers, FILLER);
        match &mut self.job {
            Job::Write(element, ranges) => {
                if attribute.has_mesh_range() {
                    numbers = MeshRange::next(ranges).codes(numbers);
                }
                attribute
                    .components()
                    .encode(numbers, &mut element[attribute.offset as usize..]);
            }
            Job::Check(verdict @ Ok(())) => {
                **verdict = OutOfRange::check(&attribute, &numbers[..self.cursor.component]);
            }
            Job::Measure(bounds) if attribute.has_mesh_range() => {
                if let Some(bounds) = bounds.next() {
                    bounds.include(numbers);
                }
            }
            Job::FindNonFinite(field @ None) if !numbers.iter().all(|it| it.is_finite()) => {
                if let Some((Coding::Range(..) | Coding::MeshRange(_), _)) = attribute.bits {
                    **field = Some(attribute.origin.field);
                }
            }
            Job::Check(_) | Job::Measure(_) | Job::FindNonFinite(_) => {}
        }
        self.cursor.next_attribute();
    }
}

struct Converting<'p, 'a>(&'p mut Packer<'a>);

impl Sink for Converting<'_, '_> {
    #[inline]
    fn put(&mut self, value: f64, _: u64) {
        let packer = &mut *self.0;
        packer.numbers[packer.cursor.component] = value;
        packer.cursor.component += 1;
        if packer.cursor.component == packer.cursor.attribute().format.components() as usize {
            packer.end_attribute();
        }
    }
}

struct Copying<'p, 'a>(&'p mut Packer<'a>);

impl Sink for Copying<'_, '_> {
    #[inline]
    fn put(&mut self, _: f64, bits: u64) {
        let (offset, component) = self.0.cursor.pass_number();
        if let Job::Write(element, _) = &mut self.0.job {
            component.write_code(bits, &mut element[offset..]);
        }
    }
}
