//! A struct as the derive describes it: what the user wrote, and what rustc measured.

use super::FieldFormat;
use super::conversion::Conversion;
use crate::format::Format;
use crate::layout::StepMode;

/// A struct that derives `VertexLayout` or `Pack`.
#[derive(Debug)]
pub struct Struct<'a> {
    /// Without `r#`, as are all names here.
    pub name: &'static str,
    /// Who decides where its fields are.
    pub placement: Placement,
    /// Its `step`.
    pub step: Option<StepMode>,
    /// Its `divisor`.
    pub divisor: Option<u32>,
    /// Its `location`.
    pub location: Option<u32>,
    /// Those that are neither skipped nor covered by another's `through`.
    pub fields: &'a [Field<'a>],
}

/// Who decides where the fields of a struct are.
#[derive(Clone, Copy, Debug)]
pub enum Placement {
    /// rustc.
    Measured {
        /// In bytes.
        size: usize,
        /// Whether sizes and offsets are those of another type, which this one mirrors.
        remote: bool,
    },
    /// Each field follows the last bit of the one before. No [`Place::offset`] is read.
    Packed {
        /// The struct's `stride`.
        stride: Option<u32>,
    },
}

impl Struct<'_> {
    pub(super) const fn is_remote(&self) -> bool {
        matches!(self.placement, Placement::Measured { remote: true, .. })
    }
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
    /// Its `pad`, in bits.
    pub pad: u32,
    /// Its formats.
    pub reading: Reading<'a>,
}

impl<'a> Field<'a> {
    /// A field without options, as most are. rustc checks this call faster than the struct's literal.
    #[must_use]
    pub const fn inferred(
        name: &'static str,
        offset: usize,
        size: usize,
        format: &'a FieldFormat,
    ) -> Self {
        Self {
            first: Place { name, offset, size },
            covered: &[],
            location: None,
            pad: 0,
            reading: Reading::Inferred { format, size },
        }
    }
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
    /// From how a field of a `Pack` struct says that it is stored.
    Converted(Conversion<'a>),
    /// From nowhere: a field of a `Pack` struct has no options, and cannot be stored as it is.
    Unstorable {
        /// What follows the field's name in the message.
        problem: &'static str,
    },
}

/// The size of the field that a closure points to, for a field whose type cannot be named.
#[must_use]
pub const fn size_of_field<S, F>(_: fn(&S) -> *const F) -> usize {
    size_of::<F>()
}
