//! A number that does not fit its attribute.

use core::fmt;

use crate::format::range::Range;
use crate::layout::attribute::Attribute;

/// A number that does not fit its field, from [`Packed::try_new`](crate::Packed::try_new).
#[derive(Clone, PartialEq)]
pub struct OutOfRange {
    owner: &'static str,
    field: &'static str,
    problem: Problem,
}

/// Why a value does not fit. Its text follows the name of the field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Problem {
    /// The number, and the lowest and the highest that the bits hold.
    Limits(f64, [f64; 2]),
    Range(f64, Range),
    /// A number that cannot be an end of its mesh's range.
    NotFinite(f64),
    NoDirection,
}

impl OutOfRange {
    #[cold]
    pub(super) fn new(attribute: &Attribute, problem: Problem) -> Self {
        Self {
            owner: attribute.origin.owner,
            field: attribute.origin.field,
            problem,
        }
    }

    /// The name of the field. Fields that `through` joins in one attribute have the first's name.
    #[must_use]
    pub fn field(&self) -> &'static str {
        self.field
    }
}

impl Problem {
    #[expect(
        clippy::float_cmp,
        clippy::cast_possible_truncation,
        reason = "the end was rounded so too"
    )]
    pub(crate) fn remedy(self) -> &'static str {
        match self {
            Self::Range(number, range) if number as f32 == range.end() => {
                "Write the range with `..=` to include its end, or mark the field `#[vertex(clamp)]`."
            }
            Self::Limits(number, _) | Self::Range(number, _) if number.is_finite() => {
                "Change the field's `bits`, `range` or `format` to hold it, or mark the field \
                 `#[vertex(clamp)]`."
            }
            Self::NoDirection => "Give it a finite vector that is not zero.",
            _ => "Give it a finite number.",
        }
    }
}

/// A number that came from an `f32` has the digits of an `f32`.
struct Shortest(f64);

impl fmt::Display for Shortest {
    #[expect(
        clippy::cast_possible_truncation,
        clippy::float_cmp,
        reason = "it checks the cast"
    )]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let narrow = self.0 as f32;
        if f64::from(narrow) == self.0 && self.0 % 1.0 != 0.0 {
            write!(f, "{narrow}")
        } else {
            write!(f, "{}", self.0)
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (number, start, dots, end) = match *self {
            Self::NoDirection => {
                return f.write_str("is stored as a direction, but has no length or is not finite");
            }
            Self::NotFinite(number) => {
                return write!(f, "has the number {number:?}, which is not a finite `f32`");
            }
            Self::Limits(number, [lowest, highest]) => (number, lowest, "..=", highest),
            Self::Range(number, range) => {
                let dots = if range.inclusive { "..=" } else { ".." };
                (number, range.start().into(), dots, range.end().into())
            }
        };
        let [number, start, end] = [number, start, end].map(Shortest);
        write!(
            f,
            "has the number {number}, but its bits hold only {start}{dots}{end}"
        )
    }
}

impl fmt::Display for OutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            owner,
            field,
            problem,
        } = self;
        write!(f, "`{owner}::{field}` {problem}. {}", problem.remedy())
    }
}

/// The message, because `unwrap` and `?` in `main` print this.
impl fmt::Debug for OutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for OutOfRange {}
