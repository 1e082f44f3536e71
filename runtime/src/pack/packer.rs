//! From the fields of a struct to the attributes of its layout.

use core::mem;

use bytemuck::Pod;

use super::Pack;
use super::cursor::Cursor;
use super::mesh_range::{Bounds, MeshRange};
use super::out_of_range::{OutOfRange, Problem};
use crate::field::VertexField;
use crate::field::numbers::{Numbers, Sink};
use crate::format::components::{LastStep, each_of_four};

/// What becomes of each attribute's numbers.
#[derive(Debug)]
pub(super) enum Job<'a> {
    /// They are written to an element. The ranges are those of the attributes still to come.
    Write(&'a mut [u8], &'a [MeshRange]),
    /// The first number that is out of range is reported.
    Check(&'a mut Result<(), OutOfRange>),
    /// They widen the bounds of the attributes still to come that have `range = mesh`.
    Measure(core::slice::IterMut<'a, Bounds>),
}

/// Takes the fields of a struct in their order.
#[derive(Debug)]
pub struct Packer<'a> {
    job: Job<'a>,
    cursor: Cursor,
    /// The numbers of the current attribute so far, then the rest of (0, 0, 0, 1).
    numbers: [f64; 4],
    /// Those of `numbers` that are integers in the struct. They need no rounding.
    integers: [Option<i64>; 4],
    /// Whether the current field has `#[vertex(clamp)]`.
    clamps: bool,
}

const FILLER: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

impl<'a> Packer<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn run<T: Pack>(value: &T, job: Job<'a>) {
        value.pack_fields(&mut Self {
            job,
            cursor: Cursor::new::<T>(),
            numbers: FILLER,
            integers: [None; 4],
            clamps: false,
        });
    }

    /// Finds the first number of `value` that does not fit.
    #[inline]
    pub(super) fn check<T: Pack>(value: &T) -> Result<(), OutOfRange> {
        let mut verdict = Ok(());
        Packer::run(value, Job::Check(&mut verdict));
        verdict
    }

    /// Says whether the fields that follow have `#[vertex(clamp)]`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set_clamping(&mut self, clamps: bool) {
        self.clamps = clamps;
    }

    /// Takes a field that is converted.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn convert<T: Numbers>(field: &T, packer: &mut Packer<'_>) {
        field.each(&mut Converting {
            packer,
            are_integers: T::SHAPE.is_small_integers(),
        });
    }

    /// Takes a field whose numbers are stored as they are.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn copy_numbers<T: Numbers>(field: &T, packer: &mut Packer<'_>) {
        field.each(&mut Copying(packer));
    }

    /// Takes a field whose bytes are stored as they are.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn copy_bytes<T: VertexField + Pod>(field: &T, packer: &mut Packer<'_>) {
        let places = packer.cursor.pass_bytes(&T::FORMAT);
        if let Job::Write(element, _) = &mut packer.job {
            for (&byte, component) in bytemuck::bytes_of(field).iter().zip(places) {
                component.write_code(byte.into(), element);
            }
        }
    }

    /// Ends an attribute whose format has more components than its fields have numbers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn end_attribute(&mut self) {
        if self.cursor.component == 0 {
            return;
        }
        let components = &self.cursor.stop().components;
        let has_mesh_range = matches!(components.last_step, Some(LastStep::MeshRange { .. }));
        let mut numbers = mem::replace(&mut self.numbers, FILLER);
        let integers = mem::take(&mut self.integers);
        match &mut self.job {
            Job::Write(element, ranges) => {
                if has_mesh_range {
                    numbers = MeshRange::next(ranges).codes(components, numbers);
                }
                components.encode_known(numbers, integers, element);
            }
            Job::Check(verdict @ Ok(())) => {
                if let Some(problem) = Problem::find(components, numbers, self.clamps) {
                    **verdict = Err(OutOfRange::new(&self.cursor.attribute(), problem));
                }
            }
            Job::Measure(bounds) if has_mesh_range => {
                if let Some(bounds) = bounds.next() {
                    bounds.include(numbers);
                }
            }
            Job::Check(_) | Job::Measure(_) => {}
        }
        self.cursor.next_attribute();
    }
}

struct Converting<'p, 'a> {
    packer: &'p mut Packer<'a>,
    /// Whether the numbers are integers that fit an `i64`.
    are_integers: bool,
}

impl Sink for Converting<'_, '_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&mut self, value: f64, bits: u64) {
        let packer = &mut *self.packer;
        // Indexing with `component` directly would stop the compiler from folding the packer away.
        each_of_four!(index => if index == packer.cursor.component {
            packer.numbers[index] = value;
            packer.integers[index] = self.are_integers.then_some(bits.cast_signed());
        });
        packer.cursor.component += 1;
        if packer.cursor.component == packer.cursor.stop().numbers {
            packer.end_attribute();
        }
    }
}

struct Copying<'p, 'a>(&'p mut Packer<'a>);

impl Sink for Copying<'_, '_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&mut self, _: f64, bits: u64) {
        let component = self.0.cursor.pass_number();
        if let Job::Write(element, _) = &mut self.0.job {
            component.write_code(bits, element);
        }
    }
}
