//! Which numbers an attribute holds without clamping.

use core::fmt;

use crate::attribute::Attribute;
use crate::format::components::LastStep;
use crate::format::range::Range;

/// A number that [`Packed::try_new`](crate::Packed::try_new) would have had to clamp.
#[derive(Clone, Debug, PartialEq)]
pub struct OutOfRange {
    owner: &'static str,
    field: &'static str,
    problem: Problem,
}

#[derive(Clone, Debug, PartialEq)]
enum Problem {
    /// The number, and the lowest and the highest that the bits hold.
    Limits(f64, [f64; 2]),
    Range(f64, Range),
    NoDirection,
}

impl OutOfRange {
    /// The name of the field. Fields that `through` joins in one attribute have the first's name.
    #[must_use]
    pub fn field(&self) -> &'static str {
        self.field
    }

    /// Checks the `numbers` that are to be stored in `attribute`.
    pub(super) fn check(attribute: &Attribute, numbers: &[f64]) -> Result<(), Self> {
        let components = attribute.components();
        let mut pairs = numbers.iter().copied().zip(components.each);
        let problem = match components.last_step {
            Some(LastStep::Octahedral | LastStep::Tangent) => {
                let has_length = numbers[..3].iter().any(|&number| number != 0.0);
                let is_finite = numbers.iter().all(|number| number.is_finite());
                (!has_length || !is_finite).then_some(Problem::NoDirection)
            }
            Some(LastStep::Range(range)) => pairs
                .find(|&(number, _)| !range.contains(number))
                .map(|(number, _)| Problem::Range(number, range)),
            _ => pairs.find_map(|(number, component)| {
                let [lowest, highest] = component.limits();
                let fits = (lowest..=highest).contains(&number);
                (!fits).then_some(Problem::Limits(number, [lowest, highest]))
            }),
        };
        problem.map_or(Ok(()), |problem| {
            Err(Self {
                owner: attribute.origin.owner,
                field: attribute.origin.field,
                problem,
            })
        })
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

impl fmt::Display for OutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}::{}` ", self.owner, self.field)?;
        let (number, start, dots, end) = match self.problem {
            Problem::NoDirection => {
                return f.write_str("is stored as a direction, but has no length or is not finite");
            }
            Problem::Limits(number, [lowest, highest]) => (number, lowest, "..=", highest),
            Problem::Range(number, range) => {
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

impl core::error::Error for OutOfRange {}
