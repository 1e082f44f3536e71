//! From the fields of a struct to the attributes of its layout.

use bytemuck::Pod;

use super::Pack;
use super::cursor::Cursor;
use super::out_of_range::Problem;
use crate::field::VertexField;
use crate::field::numbers::{Numbers, Sink};
use crate::format::components::each_of_four;
use crate::format::scale::Scale;

/// Takes the fields of a struct in their order, and writes them to an element.
#[derive(Debug)]
pub struct Packer<'a> {
    element: &'a mut [u8],
    mesh_scales: &'a [[Scale; 4]],
    /// The worst error of each attribute so far. Empty if nobody asks.
    errors: &'a mut [f64],
    checks: bool,
    /// The first attribute that does not fit, if the packer `checks`.
    unfit: Option<(usize, Problem)>,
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
    fn new<T: Pack>(element: &'a mut [u8]) -> Self {
        Self {
            element,
            mesh_scales: &[],
            errors: &mut [],
            checks: false,
            unfit: None,
            cursor: Cursor::new::<T>(),
            numbers: FILLER,
            integers: [None; 4],
            clamps: false,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn clamped<T: Pack>(value: &T, element: &'a mut [u8]) {
        value.pack_fields(&mut Self::new::<T>(element));
    }

    /// Writes `value`, and returns the index of the first attribute that does not fit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn checked<T: Pack>(
        value: &T,
        element: &'a mut [u8],
        mesh_scales: &'a [[Scale; 4]],
        errors: &'a mut [f64],
    ) -> Option<(usize, Problem)> {
        let mut packer = Self::new::<T>(element);
        packer.mesh_scales = mesh_scales;
        packer.errors = errors;
        packer.checks = true;
        value.pack_fields(&mut packer);
        packer.unfit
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
            are_integers: const { T::SHAPE.is_small_integers() },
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
        for (&byte, component) in bytemuck::bytes_of(field).iter().zip(places) {
            component.write_code(byte.into(), packer.element);
        }
    }

    /// Ends an attribute whose format has more components than its fields have numbers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn end_attribute(&mut self) {
        if self.cursor.component == 0 {
            return;
        }
        let index = self.cursor.attribute;
        let stop = self.cursor.stop();
        if self.checks
            && let Some(problem) = stop.check(&self.numbers, self.clamps)
        {
            self.unfit = Some((index, problem));
            self.checks = false;
        }
        let error = stop.write(
            &self.numbers,
            &self.integers,
            self.mesh_scales,
            self.element,
        );
        if index < self.errors.len() && error > self.errors[index] {
            self.errors[index] = error;
        }
        self.numbers = FILLER;
        self.integers = [None, None, None, None];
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
        let component = packer.cursor.component;
        // Indexing with `component` directly would stop the compiler from folding the packer away.
        each_of_four!(index => if index == component {
            packer.numbers[index] = value;
            if self.are_integers {
                packer.integers[index] = Some(bits.cast_signed());
            }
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
        component.write_code(bits, self.0.element);
    }
}
