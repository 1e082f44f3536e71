//! A struct as the derive describes it: what the user wrote, and what rustc measured.

use super::FieldFormat;
use crate::format::Format;
use crate::layout::StepMode;

/// A struct that derives `VertexLayout`.
#[derive(Debug)]
pub struct Struct<'a> {
    /// Without `r#`, as are all names here.
    pub name: &'static str,
    /// In bytes.
    pub size: usize,
    /// Whether sizes and offsets are those of another type, which this one mirrors.
    pub remote: bool,
    /// Its `step`.
    pub step: Option<StepMode>,
    /// Its `divisor`.
    pub divisor: Option<u32>,
    /// Its `location`.
    pub location: Option<u32>,
    /// Those that are neither skipped nor covered by another's `through`.
    pub fields: &'a [Field<'a>],
}

/// A field that attributes start in.
#[derive(Debug)]
pub struct Field<'a> {
    /// The field itself.
    pub first: Place,
    /// The later fields that its `through` covers.
    pub covered: &'a [Place],
    /// Its `location`.
    pub location: Option<u32>,
    /// Its formats.
    pub reading: Reading<'a>,
}

/// Where a field is.
#[derive(Debug)]
pub struct Place {
    /// Its name, or its index in a tuple struct.
    pub name: &'static str,
    /// In bytes.
    pub offset: usize,
    /// In bytes.
    pub size: usize,
}

/// Where a field's formats come from.
#[derive(Debug)]
pub enum Reading<'a> {
    /// From its type.
    Inferred {
        /// What the type says.
        format: &'a FieldFormat,
        /// The size of the type. In a mirror, the original field's may differ.
        size: usize,
    },
    /// From `format = ...`.
    Written {
        /// One after the other, with no gaps.
        formats: &'a [Format],
        /// How often they follow each other.
        repeat: usize,
    },
}

/// The size of the field that a closure points to, for a field whose type cannot be named.
#[must_use]
pub const fn size_of_field<S, F>(_: fn(&S) -> *const F) -> usize {
    size_of::<F>()
}
